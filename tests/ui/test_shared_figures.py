"""Two promises of the shared figures: a diagram never freezes a tab, and a share is never rounded away."""

import pytest

from pages.ui.figures import diagrams
from pages.ui.figures.wording import percent
from regkern_core import divisible, random_dfa


@pytest.mark.parametrize("dfa", [divisible(4999), random_dfa(60, list(map(str, range(128))), 0), divisible(63)])
def test_no_diagram_is_large_enough_to_freeze_a_tab(dfa):
    picture = diagrams.svg(dfa)
    assert 2 <= picture.count("data-state") <= 64
    assert picture.count("data-ends") <= 161


def test_a_share_is_never_rounded_to_all_or_nothing():
    assert [percent(share) for share in (0, 0.0001, 0.5, 0.9999, 1)] == ["0%", "0.1%", "50.0%", "99.9%", "100%"]
