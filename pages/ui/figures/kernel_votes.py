"""Why votes are enough: every regular language is a vote of automata, and every such vote is a regular language."""

from pages.ui.figures import diagrams, wording
from pages.ui.figures.figure import Block, Row
from pages.ui.figures.wording import Html, counted
from pages.ui.pipeline import kernel
from pages.ui.pipeline.families import target
from pages.ui.pipeline.kernel import Sum, Voter
from pages.ui.settings.values import Settings


def _vote(weight: int) -> str:
    return wording.signed(weight) if weight else "·"


def _score(score: int) -> Html:
    return Html(f"<b>{wording.signed(score)}</b>")


def perfect_vote(s: Settings) -> list[Block]:
    """A vote that gets the target right on every string, worked out on a few."""
    language = target(s)
    dfa = language.need()
    size = counted(dfa.n_states, "symbol")
    recipe = Html(
        f'<ul class="recipe"><li><b>Strings of under {size} are learned by rote.</b> Each one in the language gets a '
        "voter of its own, with weight 1. There are only finitely many.</li>"
        "<li><b>On the rest, the target itself votes,</b> with weight 1: it is one of the automata.</li>"
        "<li><b>Every other voter has weight 0.</b></li></ul>"
    )
    rows = (
        [wording.code(word, 16), _vote(by_rote), _vote(by_target), _score(by_rote + by_target), wording.verdict(inside)]
        for word, by_rote, by_target, inside in kernel.perfect_scores(s)
    )
    left = [
        wording.headline(language.title, counted(dfa.n_states, "state")),
        diagrams.diagram(dfa, 190, names=language.state_names),
        recipe,
    ]
    right = [wording.sheet(["String", "By rote", "The target", "Score", "In truth"], rows)]
    conclusion = (
        "The score is above 0 exactly on the language. So a perfect vote exists, for this and every regular language. "
        "The learner cannot use this recipe, since it does not know the target: it has to find weights from the sample."
    )
    return [Row([left, right]), wording.paragraph(conclusion)]


def _name(voter: Voter) -> str:
    return "Every string" if voter.divisor == 1 else f"Multiples of {voter.divisor}"


def _worked_numbers(total: Sum, numbers: list[int]) -> Html:
    rows = []
    for number in numbers:
        word = format(number, "b")
        votes = [voter.weight if voter.dfa.accepts(word) else 0 for voter in total.voters]
        string = Html(f"{wording.code(word)} is {number}")
        rows.append([string, *map(_vote, votes), _score(sum(votes)), wording.verdict(total.dfa.accepts(word))])
    return wording.sheet(["String", "First", "Second", "Third", "Score", ""], rows)


def sum_of_languages(s: Settings) -> list[Block]:
    """Three automata with their weights, the vote on a few numbers, and the one automaton that the vote amounts to."""
    total = kernel.sum_of_languages(s)
    a = total.voters[0].divisor
    b = total.voters[1].divisor
    numbers = {1, a, b, a * b}
    conclusion = f"The score is above 0 where the first two both accept: here, exactly on the multiples of {a * b}."
    if total.difference is not None:
        number = int("".join(total.difference), 2)
        numbers.add(number)
        conclusion = (
            f"The score is above 0 where the first two both accept. That is more than the multiples of {a * b}, "
            f"since {number} is a multiple of {a} and of {b}, but not of {a * b}."
        )
    voters = [
        [wording.headline(_name(voter), f"weight {wording.signed(voter.weight)}"), diagrams.diagram(voter.dfa, 160)]
        for voter in total.voters
    ]
    worked = [wording.headline("The vote, worked out"), _worked_numbers(total, sorted(numbers))]
    whole = [
        wording.headline("The vote as one automaton", counted(total.dfa.n_states, "state")),
        diagrams.diagram(total.dfa, 215),
    ]
    return [Row(voters), Row([worked, whole]), wording.paragraph(conclusion)]
