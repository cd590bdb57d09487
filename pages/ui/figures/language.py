"""What can be said of a language at a glance: some of its strings, and whether it is piecewise testable."""

from collections.abc import Iterable, Sequence

from pages.ui.figures import diagrams, wording
from pages.ui.figures.wording import Html
from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.cost import Cost, target_cost
from regkern_core import DFA, piecewise_obstacle
from regkern_core.dfa.alphabet import Word, short_word, show_symbol
from regkern_core.dfa.language import shortest_words
from regkern_core.dfa.piecewise import Cycle

_LONGEST_EXAMPLE = 24


def _walking_cost(dfa: DFA) -> Cost:
    return target_cost(dfa.n_states, len(dfa.alphabet))


def strings_in_and_out(inside: Iterable[Word], outside: Iterable[Word]) -> Html:
    """A line of strings in the language, and a line of strings that are not."""
    lines = []
    for accepted, words in (True, inside), (False, outside):
        listed = " ".join(wording.code(word, _LONGEST_EXAMPLE) for word in words) or "none"
        lines.append(f"<div>{wording.verdict(accepted, ('out', 'in'))} {listed}</div>")
    return Html(f'<div class="examples">{"".join(lines)}</div>')


def examples(dfa: DFA, count: int = 6) -> Html:
    """The shortest strings that `dfa` accepts and rejects."""

    def find() -> list[list[Word]]:
        return [shortest_words(dfa, accepted, count) for accepted in (True, False)]

    return strings_in_and_out(*remember((examples, dfa, count), find, _walking_cost(dfa)))


def sample_examples(words: Sequence[Word], labels: Sequence[bool | None], count: int = 5) -> Html:
    """The shortest different strings with each label."""

    def shortest(wanted: bool) -> list[Word]:
        different = dict.fromkeys(word for word, label in zip(words, labels, strict=True) if label == wanted)
        return sorted(different, key=len)[:count]

    return strings_in_and_out(shortest(True), shortest(False))


def piecewise_verdict(dfa: DFA, height: int = 200, names: Sequence[str] = ()) -> list[Html]:
    """Whether a minimal `dfa` is piecewise testable, under its diagram with the cycle or fork that shows why not."""
    obstacle = remember((piecewise_obstacle, dfa), lambda: piecewise_obstacle(dfa), _walking_cost(dfa))
    if obstacle is None:
        picture = diagrams.diagram(dfa, height, names=names)
        verdict = "Piecewise testable: the minimal DFA has no cycle but self-loops, and no fork that never rejoins."
    elif isinstance(obstacle, Cycle):
        cycle = [*obstacle.states, obstacle.states[0]]
        picture = diagrams.diagram(dfa, height, cycle, names=names)
        verdict = (
            f"Not piecewise testable: reading {short_word(obstacle.word)} goes round the cycle "
            f"{wording.route(cycle, names)}."
        )
    else:
        fork, symbols, ends = obstacle
        arrows = [(fork, int(dfa.transitions[fork, dfa.alphabet.index(symbol)])) for symbol in symbols]
        picture = diagrams.diagram(dfa, height, [fork, *ends], arrows, names)
        a, b = map(show_symbol, symbols)
        end_after_a, end_after_b = (wording.state_name(end, names) for end in ends)
        verdict = (
            f"Not piecewise testable: {wording.state_name(fork, names)} is a fork. After {a}, more of {a} and {b} "
            f"end in {end_after_a}; after {b} they end in {end_after_b}, and the two never rejoin."
        )
    return [picture, wording.paragraph(verdict)]
