"""Holds our reaches into a library against what the library has."""

import inspect


def parameters(function):
    """Their names and kinds, and whether the result must be awaited."""
    found = inspect.signature(function).parameters.values()
    return [(each.name, each.kind) for each in found], inspect.iscoroutinefunction(function)


def overrides(ours, theirs):
    defined = (name for name, value in vars(ours).items() if inspect.isfunction(value))
    return {name for name in defined if hasattr(theirs, name)}


def names_of(function):
    return " ".join(inspect.signature(function).parameters)
