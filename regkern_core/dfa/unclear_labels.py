"""Labels such as `01` or `0/1`, which are read as one symbol but may have been meant otherwise."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from regkern_core import limits
from regkern_core.dfa.alphabet import EMPTY, Alphabet
from regkern_core.dfa.drawing import Arrow, Drawing, State
from regkern_core.dfa.labels import read_label, read_term, terms, write_label, write_symbol
from regkern_core.dfa.questions import Question, Reading
from regkern_core.dfa.spellings import ANY_SYMBOL, EMPTY_STRING, LIKE_EMPTY_STRING, UNION, USUAL_SYMBOLS, pattern
from regkern_core.errors import InputError, quoted

_SIGN = re.compile(rf"\s*(?:{pattern(UNION)}|[/+;，]|(?<=^\d)U(?=\d$))\s*")
# Labels such as a*, !a, else or "...", which describe strings and are hardly ever the name of one symbol.
_DESCRIPTION = re.compile(r".+[*?⁺]|[!¬~^].+|not \w|\$\w|\{\w|\.\.\.?|…|else|others?|otherwise|any", re.IGNORECASE)
_LONGEST_SPELT_OUT = 12  # In characters. A longer word is surely a name.
_HOW_TO_LIST = "To read others, list them with commas, as in a,b."


class _Doubt(NamedTuple):
    """An unclear symbol, and its readings by their names: "either", "in turn", "empty" and "symbol"."""

    word: str
    message: str
    readings: dict[str, Reading]


def label_question(drawing: Drawing) -> Question | None:
    """A question about the first unclear symbol on an arrow, or `None`. Each answer holds the mended `drawing`.

    A symbol that the drawing's `alphabet` declares is never unclear. The states that an answer adds have no positions.

    >>> question = label_question(Drawing([State("p")], 0, [Arrow(0, 0, "0/1")]))
    >>> [reading.meaning for reading in question.readings]
    ['Either 0 or 1', 'One symbol, 0/1']
    """
    try:
        doubt = _first_doubt(drawing, limited=True)
    except InputError:  # `to_dfa` says what is wrong.
        return None
    return Question(doubt.message, doubt.readings.values()) if doubt else None


def settle_labels(drawing: Drawing, meanings: Mapping[str, str], limited: bool = False) -> Drawing:
    """The drawing with each unclear symbol read as `meanings` names it. For any other, the same question is raised.

    >>> settle_labels(Drawing([State("p")], 0, [Arrow(0, 0, "0/1")]), {"0/1": "either"}).arrows[0].label
    '0,1'
    """
    while doubt := _first_doubt(drawing, limited):
        chosen = doubt.readings.get(meanings.get(doubt.word, ""))
        if chosen is None:
            choices = [
                Reading(reading.meaning, {"meanings": {**meanings, doubt.word: name}})
                for name, reading in doubt.readings.items()
            ]
            raise Question(doubt.message, choices)
        drawing = chosen.answer["drawing"]
    return drawing


def _first_doubt(drawing: Drawing, limited: bool) -> _Doubt | None:
    alphabet, symbols = drawing.read_labels(limited=limited)
    if all(symbol.isdigit() for symbol in alphabet) and len(alphabet) > 10:  # Numbers, as in 0, 1, …, 10, 11.
        return None
    named = set(alphabet)
    declared = set(drawing.alphabet)
    for word in alphabet:
        if word in declared:
            continue
        if _may_be_an_empty_move(word, alphabet) and any(_has_term(label, word) for label in symbols):
            readings = {"empty": _either(drawing, word, [EMPTY])._replace(meaning="An empty move, ε")}
        else:
            readings = _other_readings(drawing, word, named) if len(word) > 1 else {}
        if readings or _DESCRIPTION.fullmatch(word):
            advice = "Is that what you meant? " if readings else ""
            advice += "An empty move is written eps." if "empty" in readings else _HOW_TO_LIST
            as_symbol = replace(drawing, alphabet=(*drawing.alphabet, word))
            readings["symbol"] = Reading(f"One symbol, {word}", {"drawing": as_symbol})
            return _Doubt(word, f"{quoted(word)} is being read as one symbol. {advice}", readings)
    return None


def _has_term(label: str, word: str) -> bool:
    """Whether `word` stands by itself in the label, and not only inside a class such as [01e]."""
    return any(read_term(term) == [word] for term in terms(label))


def _may_be_an_empty_move(word: str, alphabet: Alphabet) -> bool:
    """Whether `word` is like `Epsilon`, or is an `e` among the usual symbols."""
    if word in LIKE_EMPTY_STRING:
        return len(alphabet) > 1 and set(alphabet) - {word} <= USUAL_SYMBOLS
    return len(word) > 1 and word.lower() in EMPTY_STRING


def _other_readings(drawing: Drawing, word: str, named: set[str]) -> dict[str, Reading]:
    """What `word` could mean, if not one symbol. `named` are the drawing's symbols."""
    listed = word if "(" in word else word.replace(",", "|")  # A pair such as (0,1) is one symbol.
    parts = _SIGN.split(listed.strip("(){}'\""))
    is_wrapped_symbol = len(parts[0]) == 1 and parts[0].isalnum()  # As in 'a'.
    if all(parts) and (len(parts) > 1 or is_wrapped_symbol):
        return {"either": _either(drawing, word, parts)}
    readings = {}
    if _could_be_spelt_out(word, named):
        if len(set(word)) == len(word):
            readings["either"] = _either(drawing, word, list(word))
        readings["in turn"] = Reading(" and then ".join(word), {"drawing": spell_out(drawing, [word])})
    return readings


def _could_be_spelt_out(word: str, named: set[str]) -> bool:
    """Whether its characters are symbols, or else usual ones of one kind. So 10 could be, but not the coin 10c."""
    new = set(word) - named
    is_one_kind = len({character.isdigit() for character in new}) <= 1
    return len(word) <= _LONGEST_SPELT_OUT and new <= USUAL_SYMBOLS and is_one_kind


def _either(drawing: Drawing, word: str, parts: list[str]) -> Reading:
    choice = ",".join(part if part in EMPTY_STRING else write_symbol(part) for part in parts)

    def mended(label: str) -> str:
        if not _has_term(label, word):
            return label
        return ",".join(choice if read_term(term) == [word] else term for term in terms(label))

    labels = {label: mended(label) for label in {arrow.label for arrow in drawing.arrows}}
    arrows = tuple(arrow._replace(label=labels[arrow.label]) for arrow in drawing.arrows)
    meaning = f"Either {' or '.join(parts)}" if len(parts) > 1 else f"Just {parts[0]}"
    return Reading(meaning, {"drawing": replace(drawing, arrows=arrows)})


def spell_out(drawing: Drawing, words: Collection[str]) -> Drawing:
    """The drawing in which each of `words` is read a character at a time, along a chain of new states."""
    parted = {label: _part(label, words) for label in {arrow.label for arrow in drawing.arrows}}
    n_steps = sum(len(word) for arrow in drawing.arrows for word in parted[arrow.label][0])
    limits.SPELT_STEPS.check(n_steps, "Shorten the labels.")
    states, arrows = list(drawing.states), []
    for arrow in drawing.arrows:
        strings, rest = parted[arrow.label]
        if rest or not strings:
            arrows.append(arrow._replace(label=rest) if strings else arrow)
        for string in strings:
            between = range(len(states), len(states) + len(string) - 1)
            states += [State(f"t{place}") for place in between]
            for ends, character in zip(pairwise([arrow.source, *between, arrow.target]), string, strict=True):
                arrows.append(Arrow(*ends, write_label(character)))
    return Drawing(states, drawing.start, arrows, drawing.alphabet)


def _part(label: str, words: Collection[str]) -> tuple[list[str], str]:
    """The `words` that are in a label, and the label without them."""
    symbols = sorted(read_label(label))
    rest = [write_symbol(symbol) for symbol in symbols if symbol not in words]
    rest += [term for term in terms(label) if term in ANY_SYMBOL]
    return [symbol for symbol in symbols if symbol in words], ",".join(rest)
