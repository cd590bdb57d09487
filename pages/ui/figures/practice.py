"""An exercise as it is set: its task and its strings. Nothing here may give the answer away."""

from collections.abc import Collection

from pages.ui.figures import wording
from pages.ui.figures.figure import Figure
from pages.ui.figures.wording import Html
from pages.ui.pipeline.practice.exercises import exercise
from pages.ui.pipeline.practice.strings import Labelled, strings_for
from pages.ui.settings.values import Settings
from pages.ui.settings.views.practice import GAME, TO_TEACH
from regkern_core.dfa.alphabet import Word, short_word, show_alphabet

NO_PROTECTION = (
    "The link hides the answer from sight, but whoever can program can read it there. It is no protection in an exam."
)

LONGEST_STRING = 250  # A string that is cut short is of no use to the student, and none is as long as this.


def task(s: Settings) -> str:
    """What the student is to do."""
    if s[GAME] == "teach":
        return (
            f"Think of a language over {show_alphabet(s[TO_TEACH])}, such as “ends in {s[TO_TEACH][-1] * 2}”. "
            "The learning algorithm L* will find its DFA by asking you questions."
        )
    symbols = show_alphabet(exercise(s).dfa.alphabet, most=128)
    if s[GAME] == "guess":
        return f"A language over {symbols} is hidden. Ask about strings, then draw or type a guess and have it checked."
    return (
        f"Find the rule behind these strings over {symbols}. A machine learns from the same ones, "
        "and you are both judged on strings that neither has seen."
    )


def labelled_strings(strings: Labelled, wrong: Collection[Word] = ()) -> Html:
    """The strings that are in the language and those that are out, shortest first. The `wrong` ones are marked."""

    def chip(word: Word) -> str:
        text = wording.cell(short_word(word, LONGEST_STRING))
        if word in wrong:
            return f'<code class="word wrong" title="Your guess gets this wrong">{text}</code>'
        return f'<code class="word">{text}</code>'

    lines = []
    for is_in in True, False:
        words = sorted((word for word in strings if strings[word] == is_in), key=lambda word: (len(word), word))
        chips = " ".join(map(chip, words)) or "none yet"
        lines.append(f"{wording.verdict(is_in, ('out', 'in'))}<div>{chips}</div>")
    return Html(f'<div class="labelled-strings">{"".join(lines)}</div>')


def handout(s: Settings) -> list[Html]:
    """The exercise on paper."""
    blocks = [wording.headline(GAME.show(s[GAME])), wording.paragraph(task(s))]
    if s[GAME] == "beat":
        return [*blocks, labelled_strings(strings_for(exercise(s).dfa).shown)]
    return [*blocks, wording.paragraph("This game is played on RegKern’s Practice page.")]


FIGURES = {"exercise": Figure("The exercise", lambda s: [GAME], handout)}
