from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.admin.overview import die_figures, length_figures
from app.admin.wording import ENGLISH
from app.api.admin.charts import PLOT_HEIGHT, charts_of


def test_the_chi_square_test_gives_the_tabulated_values():
    # With five degrees of freedom, 11.07 is the 5 % point and 15.09 the 1 % point.
    for expected, off, chi_square, p_value in (
        (1807, 100, 11.07, 0.05),
        (1325, 100, 15.09, 0.01),
        (5, 0, 0, 1),
    ):
        figures = die_figures([expected + off, expected - off, *[expected] * 4])
        assert figures["chi_square"] == pytest.approx(chi_square, abs=0.01)
        assert figures["p_value"] == pytest.approx(p_value, rel=0.01)
    assert "p_value" not in die_figures([29, 0, 0, 0, 0, 0])


def test_lengths_fall_into_their_bins():
    figures = length_figures(Counter({1: 1, 10: 1, 11: 3, 120: 1, 121: 1, 1001: 1}))
    assert figures["bins"] == [2, 3, *[0] * 9, 1, 2] and figures["median"] == 11
    assert "median" not in length_figures(Counter())


@given(st.lists(st.integers(0, 10**7), min_size=6, max_size=6))
def test_bars_are_to_scale_and_stay_in_the_chart(faces):
    overview = {"per_day": {"2025-01-31": 0}, "length": length_figures(Counter()), "die": die_figures(faces)}
    chart = charts_of(overview, ENGLISH)["die"]
    top, height = chart.grid[-1]
    assert height == PLOT_HEIGHT and top >= max(faces) and 2 <= len(chart.grid) <= 5
    for bar, count in zip(chart.bars, faces, strict=True):
        assert bar.height == pytest.approx(count / top * PLOT_HEIGHT, abs=1.5)
        assert bool(bar.height) == bool(count)
