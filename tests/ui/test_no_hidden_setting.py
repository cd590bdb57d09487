"""A setting that changes a page is visible there, or has no effect there.

For each view of each page, every setting that it does not show is changed at once, and the page must stay as it was.
A setting is shown if it has a control, or if the page states it.
"""

import re

import pytest

from pages.ui.figures.wording import plain
from pages.ui.pipeline import catalogue, links
from pages.ui.settings.attachments import Attached
from pages.ui.settings.kinds import Choice, Flag, Number, Text
from pages.ui.settings.table import VIEWS

# Small, so that the test is quick.
QUICK = "m=40&tests=40&T=50&effort=0.05&compare.seconds=20"
# The choices that pick a view. The settings of the other views are among those that must have no effect.
TABS = ["learn.detail", "target.way", "teacher", "kernel.view", "subsequences.view", "compare.view", "practice.game"]
REDIRECT = "learn", "bound"  # It is a view of the Kernel page.
MORE_VIEWS = [
    ("learn", "learner=majority"),
    ("learn", "learner=subsequence"),
    ("experiments", "experiments.which=long"),
    ("lesson", ""),
]
# Learn shows its place on the timeline by the scrubber.
SHOWN_OTHERWISE = {"learn": ["drawn", "generations", "shown", "stage"]}


def views():
    for page, view in VIEWS.items():
        for field in view.fields:
            if field.key in TABS:
                yield from ((page, f"{field.key}={option}") for option in field.options if (page, option) != REDIRECT)
    yield from MORE_VIEWS


def another_value(field, value):
    """A value that is neither the one given nor the default, if there is one."""
    field = catalogue.with_options(field)
    if isinstance(field, Number):
        candidates = [*field.stops[1:], min(value + 1, field.most), field.least]
    elif isinstance(field, Choice):
        candidates = list(field.options)[1:]
    elif isinstance(field, Flag):
        candidates = [not value]
    else:
        candidates = ["10"] if isinstance(field, Text) else []
    return next((other for other in candidates if other not in (value, field.default)), value)


def controlled(app):
    """The keys of the fields that have a widget."""
    keys = {getattr(element, "key", None) or "" for element in [*app.main, *app.sidebar]}
    return {key for key in links.fields_by_key() if any(is_widget_of(widget, key) for widget in keys)}


def is_widget_of(widget, key):
    own = key.replace(".", "-")
    return widget == own or widget.endswith(f"-{own}")


def without_incidentals(text):
    """Ids, timings and the page's own link differ without anything having changed on screen."""
    text = re.sub(r'\b(id|deferred_file_id|form_id): ".*"', "", text)
    text = re.sub(r"[\d.,]+ m?s\b|[0-9a-f]{32}", "", text)
    return re.sub(r"\?v=\d[^ \"\\]*", "", text)


@pytest.mark.parametrize(("page", "view"), list(views()))
def test_what_a_page_does_not_show_has_no_effect_on_it(page, view, render, shown):
    few_trials = {key: "2" for key in links.fields_by_key() if key.endswith((".trials", ".seeds"))}
    query = few_trials | links.parse_query(f"{QUICK}&{view}")
    before = render(page, query)
    s = links.from_query(query)[0]

    # A page's own settings are mostly shown by what it draws, such as the step of L*, and have their own tests.
    visible = controlled(before) | {field.key for field in VIEWS[page].fields} | set(SHOWN_OTHERWISE.get(page, ()))
    hidden = [
        field for key, field in links.fields_by_key().items() if key not in visible and not isinstance(field, Attached)
    ]
    changed = s.but({field: another_value(field, s[field]) for field in hidden})

    # Taking back a stated setting may bring another into play, which is then stated in its turn.
    while True:
        after = render(page, links.to_query(changed, page))
        captions = " ".join(caption.value for caption in after.caption)
        stated = [f for f in hidden if changed[f] != s[f] and plain(catalogue.stated(changed, [f])) in captions]
        if not stated:
            break
        changed = changed.but({field: s[field] for field in stated})
    assert without_incidentals(shown(after)) == without_incidentals(shown(before))
