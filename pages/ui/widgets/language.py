"""The target on a page."""

from pages.ui.figures import target
from pages.ui.settings.values import Settings
from pages.ui.widgets import blocks


def target_card(s: Settings, height: int = 200) -> None:
    """The target at a glance."""
    blocks.show(target.card(s, height), "target-card")
