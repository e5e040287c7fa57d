"""Holds what several property tests use."""

from hypothesis import settings
from hypothesis import strategies as st

# This text includes control characters and lone surrogates.
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=12)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=6,
)


def examples(count):
    """Asks Hypothesis for that many examples in a complete run, and for fewer otherwise."""
    return settings(max_examples=count * settings.default.max_examples // 100)
