from vexil.tabletop.score_chart import score_chart


def test_scores_below_zero_and_in_the_thousands_stay_within_the_frame():
    chart = score_chart([0, 1, 2], {"Rats": [0, -130, 40.5], "Crows": [100, 900, 2450]})
    assert [score for score, _y in chart.point_ticks] == [-500, 0, 500, 1000, 1500, 2000, 2500]
    top, bottom = chart.point_ticks[-1][1], chart.point_ticks[0][1]
    assert all(top < y < bottom for curve in chart.curves for _x, y in curve.spots)


def test_a_latecomers_line_starts_when_they_joined():
    early, late = score_chart([0, 1, 2], {"Rats": [0, 1, 2], "Crows": [None, 1, 2]}).curves
    assert late.spots == early.spots[1:]
    assert late.pin != early.pin
