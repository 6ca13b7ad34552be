"""The manual's page on Python is true."""

import doctest
import re
from importlib import import_module

from tests.process import ROOT

PAGE = ROOT / "docs/python.md"


def test_its_example_prints_what_it_shows():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False)
    assert (failed, tried > 10) == (0, True)


def test_every_name_that_it_lists_is_there():
    rows = re.findall(r"^\| `(app[\w.]+)` \| (.*?) \|", PAGE.read_text(), re.M)
    offered = [(module, name) for module, names in rows for name in re.findall(r"\w+", names)]
    assert len(offered) > 50
    assert [pair for pair in offered if not hasattr(import_module(pair[0]), pair[1])] == []
