"""L*, one step at a time."""

import streamlit as st

from pages.ui.figures import wording
from pages.ui.figures.wording import Html, counted
from pages.ui.settings.kinds import Number
from pages.ui.widgets import controls, text
from pages.ui.widgets.downloads import automaton_menu
from pages.ui.widgets.text import diagram
from regkern_core.dfa.alphabet import short_word
from regkern_core.recovery.lstar import Recovery, Step

_MOST_ROWS, _MOST_COLUMNS = 80, 20
_TITLES = {
    "start": "Start",
    "close": "A new state",
    "split": "A new column",
    "guess": "A hypothesis",
    "counterexample": "A counterexample",
    "agree": "Done",
    "stop": "Out of budget",
}


def _table(recovery: Recovery, step: Step, before: Step) -> None:
    """The observation table, with what this step added marked."""
    suffixes, rows = recovery.table(step)
    new = range(before.n_prefixes, step.n_prefixes)
    # A large table keeps the rows and columns that came last.
    first_column, first_row = max(0, len(suffixes) - _MOST_COLUMNS), max(0, step.n_prefixes - _MOST_ROWS // 2)
    columns = range(first_column, len(suffixes))

    def fresh(is_new: bool) -> str:
        return ' class="fresh"' if is_new else ""

    head = "".join(f"<th{fresh(j >= before.n_suffixes)}>{wording.code(suffixes[j], 12)}</th>" for j in columns)
    body = []
    for place, row in list(enumerate(rows))[first_row : first_row + _MOST_ROWS]:
        if place == step.n_prefixes:
            body.append(f'<tr class="part"><td colspan="{len(columns) + 2}">…followed by one symbol</td></tr>')
        cells = "".join(
            f"<td{fresh(j >= before.n_suffixes)}>{wording.verdict(row.cells[j], ('', ''))}</td>" for j in columns
        )
        state = "<b>new</b>" if row.state is None else row.state
        body.append(f"<tr{fresh(place in new)}><td>{wording.code(row.prefix, 24)}</td>{cells}<td>{state}</td></tr>")
    st.html(
        f'<div class="sheet observations"><table><thead><tr><th>Prefix + suffix</th>{head}<th>State</th></tr>'
        f"</thead><tbody>{''.join(body)}</tbody></table></div>"
    )
    marks = " and ".join(wording.verdict(answer, ("out", "in")) for answer in (True, False))
    legend = f"{marks} are the teacher's answers. Equal rows are one state."
    if len(rows) > _MOST_ROWS or first_column:
        legend += f" This is part of a table of {len(rows):,} rows and {len(suffixes):,} columns."
    text.say(Html(legend))


def stepper(recovery: Recovery, field: Number[int], number: int) -> None:
    last = len(recovery.steps)
    number = min(number, last)
    step = recovery.steps[number - 1]
    with st.container(horizontal=True, vertical_alignment="center", key="stepper"):
        for label, to, about, options in [
            ("First", 1, "Go to the first step.", {"icon": ":material/first_page:"}),
            ("Back", number - 1, "Go back one step.", {"shortcut": "Left"}),
            ("Next", number + 1, "Go forward one step.", {"shortcut": "Right", "type": "primary"}),
            ("Last", last, "Go to the last step.", {"icon": ":material/last_page:"}),
        ]:
            controls.button(label, {field: to}, about, disabled=to == number or not 1 <= to <= last, **options)
        controls.position(field, number, last)
    with st.container(key="reason"):
        text.heading(
            f"Step {number} of {last}: {_TITLES[step.kind]}", f"{counted(step.queries, 'query', 'queries')} so far"
        )
        text.say(step.reason)
    left, right = st.columns(2, gap="medium")
    with left:
        _table(recovery, step, recovery.steps[max(number - 2, 0)])
    with right:
        if step.hypothesis is None:
            text.say(
                "There is no hypothesis yet. One is made as soon as every row below the line matches a row above it."
            )
        else:
            word = step.counterexample
            diagram(step.hypothesis, 300, () if word is None else step.hypothesis.path(word))
            marked = "" if word is None else f" The path of the counterexample {short_word(word)} is marked."
            text.say(f"The latest hypothesis has {counted(step.hypothesis.n_states, 'state')}.{marked}")
            automaton_menu(step.hypothesis, "hypothesis")
