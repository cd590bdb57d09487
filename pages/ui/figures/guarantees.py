"""What can be said of a run's error on new strings: by measuring it, and by the paper's theorems."""

from pages.ui.figures import wording
from pages.ui.figures.charts import MAIN, SECOND, Chart, axis, line
from pages.ui.figures.figure import Block, Row
from pages.ui.figures.wording import counted, large, percent
from pages.ui.pipeline import guarantees, runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.guarantees import Guarantee
from pages.ui.settings.sample import BALANCED, LONGER, NOISE, is_random
from pages.ui.settings.values import Settings
from regkern_core.learners.evaluation import Accuracy


def _measured(test: Accuracy) -> list[Block]:
    sentence = (
        f"It got {test.total - test.right:,} of {counted(test.total, 'test string')} wrong. With 95% confidence, its "
        "error on strings drawn like those lies in this range. That holds for any learner."
    )
    title = f"Measured: {percent(1 - test.high)} to {percent(1 - test.low)} wrong"
    return [wording.headline(title), wording.paragraph(sentence)]


def _proved(s: Settings, found: Guarantee) -> list[Block]:
    bound = found.bound
    title = "Proved: nothing, at this size" if bound.vacuous else f"Proved: at most {percent(bound.value or 0)} wrong"
    sentence = (
        "The margin is the room that the vote leaves between the classes, and a wide one is unlikely to be luck. "
        f"This run's is {runs.run(s).model.margin_:.3g}. The theorem turns that into a limit on the error, with "
        f"{100 * (1 - found.risk):g}% confidence, but the limit falls below 100% only past "
        f"{large(bound.useful_from)} training strings."
    )
    if runs.run(s).learner.tries_sizes:
        sentence += " Even that flatters it: the theorem needs the whole language's margin, which may be narrower."
    return [wording.headline(title), wording.paragraph(sentence)]


def _bound_chart(s: Settings, found: Guarantee) -> Chart:
    """The bound as the sample grows, and this run's measured error far to its left."""
    test = runs.run(s).result.test
    m = len(runs.data(s).train)
    measured = line("Measured on this run", [m], [1 - test.value], SECOND, marker="diamond")
    measured["mode"] = "markers"
    measured["marker"]["size"] = 12
    proved = line("Proved limit, if the margin stayed as it is", found.curve["m"], found.curve["bound"], MAIN, None)
    layout = {
        "xaxis": axis("Training strings, m", log=True, exponentformat="power", dtick=1),
        "yaxis": axis("Error on new strings", percent=True, range=[-0.05, 1.05]),
    }
    sentence = f"This run has {counted(m, 'training string')}."
    if found.bound.vacuous:
        sentence += " At that size, only the test strings say how good the vote is."
    if found.automata_needed:
        sentence += (
            f" The paper is as cautious about automata: to be sure that some vote fits a sample with this margin, it "
            f"asks for {large(found.automata_needed)}, and this run has {len(runs.run(s).model.coef_):,}."
        )
    return Chart([proved, measured], layout, found.curve, sentence)


def _broken_assumption(s: Settings) -> str:
    """How the sample differs from the one that the theorem is about; or "" if it does not."""
    if not is_random(s):
        return "these training strings were not drawn at random here"
    if s[LONGER]:
        return "these test strings are longer"
    if s[NOISE]:
        return "some of these training labels were made wrong"
    if s[BALANCED]:
        return "these were drawn from the two classes in turn"
    return ""


def measured_and_proved(s: Settings) -> list[Block]:
    """The test strings' interval beside the paper's bound, or beside the reason why there is no bound."""
    run = runs.run(s)
    bred = runs.generations_bred(s)
    learner = f"{run.learner.name}, bred for {counted(bred, 'generation')}" if bred else run.learner.name
    title = wording.headline(
        "How often will it be wrong on new strings?", about=f"The language: {target(s).title}. The learner: {learner}."
    )
    found = guarantees.guarantee(s)
    if found is None:
        refused = [wording.headline("Proved: no guarantee applies"), wording.paragraph(guarantees.obstacle(s))]
        return [title, Row([_measured(run.result.test), refused])]
    blocks: list[Block] = [title, Row([_measured(run.result.test), _proved(s, found)]), _bound_chart(s, found)]
    if broken := _broken_assumption(s):
        blocks.append(
            wording.paragraph(
                f"The theorem assumes that all strings are independent draws from one source, but {broken}."
            )
        )
    return blocks
