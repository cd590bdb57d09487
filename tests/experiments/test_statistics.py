

def test_the_interval_of_a_share_stays_between_nothing_and_all():
    wide = mean_of([0.5, 1.0, 1.0])
    assert wide.high > 1
    assert wide.as_share() == (wide.value, wide.low, 1.0)
    assert mean_of([0.5]).as_share().show(".0%") == "50%"
