"""Seeded input for our parsers: a little in the tests, and FUZZ_EXAMPLES under `make fuzz`."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

_SETTINGS = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 200)),
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


def fuzz(*strategies):
    return lambda test: pytest.mark.fuzz(_SETTINGS(given(*strategies)(test)))


@st.composite
def mangled(draw, samples, pieces=(b"\r", b"\n", b" ")):
    """One of the samples, with a few stretches replaced by any bytes or by telling pieces."""
    content = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(0, 4))):
        at, length = draw(st.integers(0, len(content))), draw(st.integers(0, 20))
        new = draw(st.binary(max_size=12) | st.sampled_from(pieces))
        content = content[:at] + new + content[at + length :]
    return content
