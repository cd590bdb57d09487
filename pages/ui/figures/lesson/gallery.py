"""Every page's figures, by the names that a lesson's file gives them."""

from pages.ui.figures import compare, experiments, kernel, learn, practice, recover, subsequences, target
from pages.ui.figures.figure import Figure
from pages.ui.settings.values import Settings
from regkern_core.errors import InputError, quoted

_BY_PAGE = {
    "learn": learn.FIGURES,
    "target": target.FIGURES,
    "recover": recover.FIGURES,
    "practice": practice.FIGURES,
    "kernel": kernel.FIGURES,
    "subsequences": subsequences.FIGURES,
    "compare": compare.FIGURES,
    "experiments": experiments.FIGURES,
}


def figures_of(page: str) -> dict[str, Figure]:
    return _BY_PAGE.get(page, {})


def find(page: str, name: str) -> Figure:
    """The figure of this `name` on `page`. Another page's is named with that page first, as in "target.target"."""
    other_page, dot, own_name = name.rpartition(".")
    figures = figures_of(other_page if dot else page)
    if own_name not in figures:
        offered = ", ".join(figures or figures_of(page))
        raise InputError(f"There is no figure {quoted(name)}. That page has {offered}.")
    return figures[own_name]


def chosen(page: str, name: str, s: Settings) -> list[Figure]:
    """The figure of this `name`; or, with no name, those that `page` shows under these settings."""
    if name:
        return [find(page, name)]
    shown = [figure for figure in figures_of(page).values() if figure.is_shown(s)]
    # A slide has no room for anything beside Learn's timeline, so the chart that is open below it takes its place.
    return shown[-1:] if page == "learn" else shown
