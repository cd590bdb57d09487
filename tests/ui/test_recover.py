"""The Recover page, without a browser."""

import re
import shutil
import subprocess
from html import unescape

import pytest

import regkern_core as rk
from pages.ui.figures import recover as figures
from pages.ui.figures.observation_table import table_html, table_latex
from pages.ui.pipeline import links, recovery, runs
from pages.ui.settings.views.recover import HYPOTHESIS, STEP
from regkern_core.recovery.lstar import lstar
from regkern_core.recovery.table import ObservationTable
from regkern_core.recovery.teachers import TargetTeacher

ASTRAY = "target=divisible&divisor=7&T=300&m=100&tests=100&teacher=fresh"


def settings(query):
    return links.open_link(f"/recover?v=1&{query}")[1]


def test_the_result_is_revealed_at_the_last_step(render, shown):
    last = len(lstar(TargetTeacher(rk.divisible(3))).steps)
    assert "to the target" not in shown(render("recover", f"teacher=target&recover.step={last - 1}"))
    assert "3 states, equivalent to the target" in shown(render("recover", f"teacher=target&recover.step={last}"))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("T=100&drawn=30", "with 30 of its 100 automata drawn"),
        ("T=100&generations=2", "after 2 generations"),
        ("learner=majority&shown=30", "trained on 30 strings"),
        ("learner=search&effort=0.05", "at the end of its search"),
        ("teacher=target", "No classifier"),
    ],
)
def test_it_says_which_classifier_it_questions(query, words):
    assert words in figures.who_answers(settings(query))


def test_each_point_is_a_hypothesis_with_its_true_fidelity_and_can_be_chosen():
    s = settings(ASTRAY)
    words = runs.data(s).train.words
    answers = runs.run(s).model.predict(words)
    numbers = figures.fidelity_chart(s).numbers
    assert len(numbers) > 1
    for number, states, fidelity in numbers.itertuples(index=False):
        choice = recovery.chosen(s.but({HYPOTHESIS: number}))
        dfa = choice.hypothesis.dfa
        assert (dfa.n_states, choice.difference) == (states, rk.shortest_difference(dfa, rk.divisible(7)))
        assert fidelity == pytest.approx(([dfa.accepts(word) for word in words] == answers).mean())
    assert recovery.chosen(s.but({HYPOTHESIS: 999})).hypothesis.fidelity == numbers["fidelity"].max()


def test_other_pages_get_the_papers_recovery_whatever_is_chosen_here():
    assert recovery.papers_outcome(settings("teacher=target&recover.method=search")) is recovery.outcome(settings(""))


def test_the_search_is_a_second_method(render, shown):
    page = shown(render("recover", "learner=search&effort=0.05&recover.method=search&teacher=target"))
    assert "The search finds a DFA of 3 states, equivalent to the target" in page


def test_a_small_window_on_the_table_keeps_what_each_step_added():
    s = settings("target=divisible&divisor=11&teacher=target")
    steps = recovery.outcome(s).recovery.steps
    for number, step in enumerate(steps, 1):
        html = figures.step_table(s.but({STEP: number}), most_rows=8)
        assert html.count("<tr><td><code") + html.count('<tr class="fresh">') <= 8
        assert ('<tr class="fresh">' in html) == (step.kind in ("close", "split", "counterexample"))


def test_every_figure_reads_only_its_inputs():
    s = settings(f"{ASTRAY}&recover.step=999")
    for figure in figures.FIGURES.values():
        assert figure.blocks(s.only(figure.inputs(s)))


def test_a_blank_that_is_asked_about_shows_a_question_mark():
    html = table_html(ObservationTable(("a", "b")).view(known={"": True}), asked="b")
    assert re.findall(r"[●·?]", html.partition("</table>")[0]) == ["●", "·", "?"]


def test_symbols_stay_text_in_html_and_latex(tmp_path):
    alphabet = ["<b>", r"\input{x}", "&", "%", "$^_~", "[1]"]
    found = lstar(TargetTeacher(rk.random_dfa(3, alphabet, 1)))
    view = found.table(found.steps[-1])
    assert "<b>" not in table_html(view)
    assert "<b>" in unescape(table_html(view))

    latex = table_latex(view)
    assert r"\input" not in latex
    answers = [re.findall(r"(?<=& )[01](?= &)", line) for line in latex.splitlines()]
    assert [row for row in answers if row] == [[str(int(cell)) for cell in row.cells] for row in view.rows]
    if shutil.which("pdflatex"):
        (tmp_path / "t.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{latex}\end{{document}}")
        subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, check=True, capture_output=True)
