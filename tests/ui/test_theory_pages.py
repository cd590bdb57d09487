"""The numbers and sentences of the Kernel and Subsequences pages."""

from dataclasses import replace

import numpy as np
import pytest

import regkern_core as rk
from pages.ui.figures import geometry, guarantees, hardness, kernel_counting, shared_subsequences
from pages.ui.figures import kernel as kernel_figures
from pages.ui.figures import subsequences as subsequence_figures
from pages.ui.figures.charts import Chart
from pages.ui.figures.figure import Row
from pages.ui.pipeline import kernel, links, runs, subsequences
from pages.ui.pipeline.guarantees import guarantee
from pages.ui.pipeline.typed_pair import read_pair
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import X, Y
from pages.ui.settings.views.subsequences import U, V

QUICK = "m=40&tests=40&T=200"


def settings(query=""):
    return links.open_link(f"/?{QUICK}&{query}")[1]


def said(blocks):
    """All the text of some blocks."""
    parts = []
    for block in blocks:
        if isinstance(block, Row):
            parts += map(said, block.columns)
        else:
            parts.append(block.sentence if isinstance(block, Chart) else block)
    return " ".join(parts)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (("0,1,1", "0 1 1"), ("011", "011", ("0", "1"))),
        ((" 0, 1, ", "11,"), ("01", "11", ("0", "1"))),
        (("a cat", "a t"), ("a cat", "at", (" ", "a", "c", "t"))),
        (("αλ", "λα"), ("αλ", "λα", ("α", "λ"))),
        (("λ", "ab"), ("", "ab", ("a", "b"))),
        (("eps", "e,p,s"), ("", "eps", ("e", "p", "s"))),
        (("", "ϵ"), ("", "", ("0", "1"))),
        (("coin, push", "push coin"), (("coin", "push"), ("push", "coin"), ("coin", "push"))),
    ],
)
def test_typed_strings_are_read_and_every_view_says_how(typed, read):
    assert read_pair(*typed) == read
    s = Settings().but({X: typed[0], Y: typed[1], U: typed[0], V: typed[1]})
    alphabet = "{" + ", ".join(read[2]).replace(" ,", "␣,") + "}"
    for figure in kernel_counting.by_hand, kernel_counting.estimate, shared_subsequences.two_strings:
        assert f"over the alphabet {alphabet}" in said(figure(s))


def test_the_empty_strings_sign_inside_a_string_is_refused():
    with pytest.raises(rk.InputError, match="stands for the empty string"):
        kernel_counting.by_hand(Settings().but({X: "aεb"}))


def test_typed_markup_stays_text():
    s = Settings().but({X: "<u>,<s>", Y: "<u>", U: "<u>,<s>", V: "<u>"})
    assert "<u>" not in said([*kernel_counting.by_hand(s), *shared_subsequences.two_strings(s)])


def test_the_count_by_hand_is_unbiased_and_tells_like_from_unlike():
    shares = {}
    for y in "1110", "1":
        counts = []
        for seed in range(40):
            piles = kernel.piles(settings(f"kernel.y={y}&seed={seed}"))
            assert sum(pile.size for pile in piles) == kernel.COUNTED
            for accepts_x, accepts_y, _, example in piles:
                assert (example.accepts("0110"), example.accepts(y)) == (accepts_x, accepts_y)
                assert example.n_states > 1
            counts.append(piles[0].size)
        shares[y] = np.array(counts) / kernel.COUNTED
        standard_error = 0.5 / np.sqrt(40 * kernel.COUNTED)
        assert abs(shares[y].mean() - rk.exact_kernel("0110", y, 4, at_most=True)) < 4 * standard_error
    assert np.mean(shares["1110"] > shares["1"]) > 0.9


def test_the_estimate_ignores_the_learners_n_and_t():
    assert said(kernel_counting.estimate(settings("n=2&T=3"))) == said(kernel_counting.estimate(settings()))


def test_counting_every_automaton_gives_the_exact_kernel():
    last = kernel.estimates(settings("kernel.n=2")).iloc[-1]
    assert last["T"] == 66
    assert last["counted"] == pytest.approx(rk.exact_kernel("0110", "1110", 2, at_most=True)) == last["averaged"]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("generations=1", "bred to fit it"),
        ("learner=majority", "is not such a vote"),
        ("T=2", "this sample has none"),
        ("soft=1", "switched on"),
    ],
)
def test_no_guarantee_is_shown_where_none_holds(query, reason):
    assert guarantee(settings(query)) is None
    text = said(guarantees.measured_and_proved(settings(query)))
    assert reason in text
    assert "Measured: " in text
    assert "falls below" not in text


@pytest.mark.parametrize(
    "query", ["", "drawn=150", "learner=subsequence&generations=3", "learner=subsequence&shown=20"]
)
def test_the_guarantee_is_for_the_chosen_run(query):
    s = settings(query)
    model = runs.run(s).model
    found = guarantee(s)
    assert int(577 * (model.radius_ / model.margin_) ** 2) == found.bound.R
    assert found.curve.iloc[0].tolist() == [len(model.dual_coef_), 1]
    assert found.curve["bound"].is_monotonic_decreasing
    assert 0 < found.curve["bound"].iloc[-1] < 0.01


def test_the_scores_chart_has_only_the_strings_shown_so_far():
    numbers = geometry.scores_chart(settings("learner=subsequence&shown=20")).numbers
    assert (numbers["sample"] == "Training").sum() == 20


def test_a_language_has_one_number_in_the_chart_the_csv_and_its_card():
    s = settings("subsequences.chosen=3")
    table = replace(subsequences.hardness(s), trials=5).run()
    chart = hardness.scatter(s, table)
    dots, star = chart.traces
    chosen = subsequences.picked_languages(s, table)[-1]
    assert dots["text"] == chart.numbers["language"].tolist() == [1, 2, 3, 4, 5]
    assert "trial" not in chart.numbers
    assert chosen.number == 3
    assert star["y"] == [chosen.support] == [chart.numbers["support"].iloc[2]]


def test_the_longest_subsequence_has_a_control_where_it_matters(render):
    app = render("subsequences", f"{QUICK}&subsequences.view=kernels&cap=2")
    assert app.sidebar.select_slider(key="cap").value == 2


@pytest.mark.parametrize(
    "figure",
    [*kernel_figures.FIGURES.values(), *(subsequence_figures.FIGURES[name] for name in ("pair", "weights", "kernels"))],
    ids=lambda figure: figure.title,
)
def test_a_figure_depends_only_on_the_settings_that_it_names(figure):
    s = settings("learner=subsequence&cap=3&n=5&divisor=5&seed=2&feature_draw=1&kernel.n=3&kernel.a=3&generations=1")
    named = Settings().but({field: s[field] for field in figure.inputs(s)})
    assert said(figure.blocks(named)) == said(figure.blocks(s)) != ""
