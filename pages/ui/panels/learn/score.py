"""How the learner did: the headline figures, the pinned run, and the chart."""

from functools import partial

import streamlit as st

from pages.ui.figures import charts, curves, wording
from pages.ui.figures.geometry import scores_chart
from pages.ui.figures.wording import counted, interval, percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.links import PIN
from pages.ui.pipeline.recovery import outcome
from pages.ui.pipeline.samples import split
from pages.ui.server import work
from pages.ui.settings.learner import N, T
from pages.ui.settings.values import Settings
from pages.ui.widgets import controls, plots
from regkern_core import InputError
from regkern_core.dfa.alphabet import short_word
from regkern_core.learners.evaluation import Evaluation

_MARGIN_HELP = (
    "Equation (9): the widest gap that a hyperplane through the origin leaves between itself and every training "
    r"string, $\gamma = \max_{\|w\| \le 1} \min_i\, y_i \langle w, \phi(x_i) \rangle$. "
    r"Random features are scaled by $1/\sqrt T$."
)


def _metric(label: str, value: str, under: str, explanation: str) -> None:
    st.metric(label, value, under, delta_color="off", delta_arrow="off", help=explanation)


def figures(result: Evaluation, model: object = None) -> None:
    test, unseen = result.test, result.unseen
    with st.grid(4, min_column_width=120):
        about = f"On all {test.total:,} test strings, with an exact 95% interval (Clopper and Pearson)."
        _metric("Test accuracy", percent(test.value), interval(test), about)
        about = f"On the {unseen.total:,} test strings that were not among the training strings."
        _metric("Unseen strings", percent(unseen.value), interval(unseen) if unseen.total else "all were seen", about)
        about = "What always giving the commoner training label scores. A learner has to beat this."
        _metric("Majority", percent(result.majority.value), "the baseline", about)
        if not hasattr(model, "margin_"):
            _metric(
                "Training",
                percent(result.train.value),
                counted(result.train.total, "string"),
                "Accuracy on the sample.",
            )
        else:
            margin, price = model.margin_, getattr(model, "C_")  # noqa: B009
            under = "hard margin" if price is None else f"soft fit, C = {price:g}"
            with st.container(key="margin" if margin else "no-margin"):
                _metric("Margin, γ", f"{margin:.3g}" if margin else "not separable", under, _MARGIN_HELP)


def remarks(s: Settings) -> list[str]:
    """What a careful reader should know about this run."""
    model, found = runs.run(s).model, []
    if conflicts := split(s).train.conflicts():
        found.append(
            f"{counted(len(conflicts), 'training string has', 'training strings have')} conflicting labels (one is "
            f"{short_word(conflicts[0])}), so no classifier fits them all. Fewer wrong labels would end that."
        )
    elif getattr(model, "margin_", 1) is None:
        change = "Raise T or n" if T in runs.run_inputs(s) else "Use longer subsequences or fewer wrong labels"
        found.append(f"No hyperplane separates this sample, so the margin is soft. {change} to separate it.")
    if hasattr(model, "candidates_"):
        why = "the largest margin" if model.margin_ else "no n separates the sample, and this is the best soft fit"
        found.append(f"RegLearn tried n = 1 to {len(model.candidates_)} and chose {model.max_states_}: {why}.")
    elif T in runs.run_inputs(s) and len(model.coef_) < s[T]:
        found.append(
            f"Only {len(model.coef_):,} automata have at most {counted(s[N], 'state')}, so all are used: "
            f"T is {len(model.coef_):,}, and the kernel is exact."
        )
    if hasattr(model, "support_words_") and model.margin_:
        found.append(
            f"{counted(len(model.support_), 'support string')}; radius R = {model.radius_:.3g}; "
            f"R²/ρ² = {wording.large((model.radius_ / model.margin_) ** 2)}, where ρ is the margin."
        )
    return found


def recovery_line(s: Settings) -> tuple[bool | None, str]:
    """Whether L* recovered the target (`None` if that cannot be known), and one line that says so."""
    recovery, _, difference = outcome(s)
    known, size = target(s).dfa, f"a DFA of {counted(recovery.dfa.n_states, 'state')}"
    found = f"L* recovers {size}" if recovery.converged else f"L* runs out of budget; its last guess is {size}"
    if known is None:
        return None, f"{found}. There is no target to compare it with."
    if difference is None:
        return True, f"{found}, equivalent to the target."
    does = "accepts" if set(difference) <= set(known.alphabet) and known.accepts(difference) else "rejects"
    return (
        False,
        f"{found}, not the target. The shortest string that tells them apart is {short_word(difference)}, "
        f"which the target {does}.",
    )


def recovery_note(s: Settings) -> None:
    same, line = recovery_line(s)
    show, icon = {True: (st.success, "check_circle"), False: (st.warning, "difference"), None: (st.info, "info")}[same]
    show(wording.plain(line), icon=f":material/{icon}:")


def _difference(pinned: Settings, s: Settings) -> str:
    before, now = runs.run_inputs(pinned), runs.run_inputs(s)
    changed = [field for field in now if field in before and pinned[field] != s[field]]
    return "; ".join(f"{field.label}: {field.show(pinned[field])} → {field.show(s[field])}" for field in changed)


def pin_button(s: Settings) -> None:
    if s[PIN] is None:
        controls.button(
            "Pin", {PIN: s}, "Keep this run on the charts while you change a setting.", icon=":material/keep:"
        )
    else:
        controls.button("Unpin", {PIN: None}, "Stop showing the pinned run.", icon=":material/keep_off:")


def pinned_run(s: Settings) -> Settings | None:
    """Say how this run differs from the pinned one, and return that one if it can be shown."""
    if (pinned := s[PIN]) is None:
        return None
    try:
        before, now = runs.run(pinned).result.test.value, runs.run(s).result.test.value
    except InputError as error:
        st.warning(wording.plain(f"The pinned run cannot be shown. {error}"))
        return None
    if not (difference := _difference(pinned, s)):
        st.info("Pinned. Now change a setting, and both runs are shown.", icon=":material/keep:")
        return None
    moved = f"Test accuracy: {percent(before)} → {percent(now)} ({100 * (now - before):+.1f} points).".replace("-", "−")
    st.info(wording.plain(f"From the pinned run, {difference}. {moved}"), icon=":material/keep:")
    return pinned


def chart(s: Settings, curve: str, live: plots.Live, pinned: Settings | None = None) -> None:
    """Fill `live` with a curve, point by point, or with the scores."""
    if curve == "scores":
        live.finish(scores_chart(s, pinned))
        return
    ours, theirs = list[curves.Point](), list[curves.Point]()
    so_far = partial(curves.curve_chart, curve, ours, runs.run(s).learner.has_margin, curves.position(s, curve), theirs)
    with work.showing(lambda: len(ours) + len(theirs), lambda: live.update(so_far())):
        for settings, found in [(s, ours), *([(pinned, theirs)] if pinned and curves.applies(pinned, curve) else [])]:
            for point in curves.points(settings, curve):
                found.append(point)
    figure = so_far()
    if pinned and not theirs:  # Its learner has no such curve, so its score is a level line.
        figure.traces.append(
            charts.line(
                "Pinned, test",
                [ours[0].x, ours[-1].x],
                [runs.run(pinned).result.test.value] * 2,
                charts.PINNED,
                None,
                "dashdot",
            )
        )
    live.finish(figure)
