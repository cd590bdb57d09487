"""What a page declares about its own settings."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pages.ui.settings.kinds import Field

Query = dict[str, str]  # The part of a link after the question mark, as keys and texts.


class View(NamedTuple):
    """The fields of one page. Their keys start with the page's name and a dot."""

    page: str
    fields: tuple[Field[Any], ...]
    # Given a link from any earlier release, the same link with this page's keys as they are today.
    upgrade: Callable[[Query], Query] = dict
    # Whether the target, the sample or the learner has any effect on the page. If not, its links need not spell them.
    uses_experiment: bool = True
