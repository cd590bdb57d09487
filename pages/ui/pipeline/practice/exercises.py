"""An exercise is a hidden language: one from a ladder, a random one, or one that somebody set."""

from dataclasses import dataclass
from urllib.parse import urlencode

from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.practice import packing
from pages.ui.pipeline.practice.ladders import LADDERS
from pages.ui.settings import link
from pages.ui.settings.values import Settings
from pages.ui.settings.views.practice import EXERCISE_OF, EXERCISE_ROOM, GAME, WORK
from regkern_core import DFA, InputError, limits, random_dfa
from regkern_core.errors import quoted
from regkern_core.streams import RandomState, stream

RANDOM_STATES = {"easy": 3, "medium": 4, "hard": 5}
SYMBOL_LENGTH = limits.Limit(100, "characters in one symbol")


@dataclass(frozen=True)
class Exercise:
    """`name` is what a link says for it. Nothing but `title` and `level` may be shown before it is solved."""

    name: str
    dfa: DFA  # Minimal.
    title: str
    level: str = ""
    answer: str = ""  # The language in words, if we have any.
    hint: str = ""
    was_set: bool = False  # Somebody set it, so the page gives no hint and does not show its answer on request.


def _unpacked(name: str) -> Exercise:
    with packing.reading("The exercise"):
        value = packing.unpack(name)
        symbols = packing.expect(value["alphabet"], list, limits.ALPHABET.most)
        alphabet = tuple(packing.expect(symbol, str, SYMBOL_LENGTH.most) for symbol in symbols)
        dfa = packing.read_dfa(value["dfa"], alphabet)
        if dfa.n_states == 1:
            raise ValueError("nothing to find")
        level = value.get("level", "")
        if level not in ("", *RANDOM_STATES):
            raise ValueError("not a level")
    if not level:
        return Exercise(name, dfa, "A set exercise", was_set=True)
    return Exercise(name, dfa, "A random exercise", level, hint=f"Its smallest DFA has {dfa.n_states} states.")


def named(game: str, name: str) -> Exercise:
    """The exercise that a link calls `name`."""
    ladder = LADDERS[game]
    if name in ladder:
        rung = ladder[name]
        return Exercise(name, rung.dfa, f"Exercise {name}", rung.level, rung.answer, rung.hint)
    if name.isdigit():
        raise InputError(f"This game has exercises 1 to {len(ladder)}, and no {quoted(name)}.")
    return remember((_unpacked, name), lambda: _unpacked(name))


def exercise(s: Settings) -> Exercise:
    """The open exercise of Guess the language or Beat the machine."""
    return named(s[GAME], s[EXERCISE_OF[s[GAME]]])


def name_for(dfa: DFA, level: str = "") -> str:
    """What a link says for the language of `dfa`. Only a random exercise has a `level`."""
    minimal = dfa.minimize()
    if minimal.n_states == 1:
        which = "every" if minimal.accepting[0] else "no"
        raise InputError(f"This language has {which} string, so there is nothing to find. Choose another.")
    SYMBOL_LENGTH.check(max(map(len, minimal.alphabet)), "Give the symbols shorter names.")
    advice = "Nobody could find so large an automaton by hand. Choose a simpler language."
    packing.check_size(minimal, advice)
    value = {"alphabet": minimal.alphabet, "dfa": packing.write_dfa(minimal)}
    name = packing.pack(value | {"level": level} if level else value)
    limits.Limit(EXERCISE_ROOM, "characters of a link").check(len(name), advice)
    return name


def random_name(level: str, random_state: RandomState = None) -> str:
    """A fresh exercise, whose smallest DFA has as many states as the `level` asks for."""
    generator = stream(random_state, "exercise")
    while True:
        dfa = random_dfa(RANDOM_STATES[level], "01", generator).minimize()
        if dfa.n_states == RANDOM_STATES[level]:
            return name_for(dfa, level)


def link_to(game: str, name: str, work: str = "") -> str:
    """The link to an exercise, from the page's name on. It has none of the visitor's other settings."""
    query = {"v": link.VERSION, GAME.key: game, EXERCISE_OF[game].key: name}
    if work:
        query[WORK.key] = work
    return f"practice?{urlencode(query)}"
