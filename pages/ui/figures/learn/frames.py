"""The pieces that Learn's player is given: the strings, the automata, and one frame for each place on the timeline."""

from itertools import pairwise
from typing import Any

import numpy as np

from pages.ui.figures import diagrams
from pages.ui.figures.learn import sentences
from pages.ui.figures.wording import counted, percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cures import cures
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.pipeline.portrait import NEVER_SHOWN, Row, portrait
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.pipeline.samples import sample_inputs, split
from pages.ui.pipeline.timeline import Place, Voter, match, moment
from pages.ui.settings.values import Settings
from regkern_core import DFA
from regkern_core.dfa.alphabet import Word, short_word, show_symbol
from regkern_core.samples.words import Words, accepted, encode

Json = dict[str, Any]

_LONGEST_WALK = 60  # Of a portrait's string. A longer one is spelled out only once it is tried.
_USUAL_LENGTH = 5  # The strings of the worked vote are about this long, if the sample has such.
_DIGITS = 4
_MOST_ARROWS = 45  # A timeline has dozens of small diagrams, so each must be quick to lay out, and legible.


def _bits(flags: np.ndarray) -> str:
    """Booleans as a text of 0 and 1, which is the shortest JSON for them."""
    return (flags.astype(np.uint8) + ord("0")).tobytes().decode()


def _row(row: Row) -> Json:
    label = str(row.shortest) if row.shortest == row.longest else f"{row.shortest}–{row.longest}"
    return {"label": label, "count": row.count, "isComplete": row.is_complete}


@cached(runs.experiment_inputs)
def examples(s: Settings) -> list[int]:
    """Strings of the portrait for the worked vote: a training string of each class, and a new one.

    If the classifier at the mark gets a short new string wrong, that is the one, so that breeding can mend it.
    """
    picture = portrait(s)
    is_shown = picture.shown_at != NEVER_SHOWN
    is_right = (moment(runs.finished(s)).scores > 0) == picture.truth
    awkwardness = np.abs(picture.words.lengths - _USUAL_LENGTH) + 2.5 * (is_right & ~is_shown)
    chosen = []
    for wanted in is_shown & picture.truth, is_shown & ~picture.truth, ~is_shown:
        candidates = np.flatnonzero(wanted)
        if len(candidates):
            best = candidates[awkwardness[candidates] == awkwardness[candidates].min()]
            chosen.append(int(best[len(best) // 2]))
    return chosen


@cached(sample_inputs)
def strings(s: Settings) -> Json:
    """The portrait's strings. The player names a string by its place among them."""
    picture = portrait(s)
    words = picture.words
    ends = words.offsets.tolist()
    codes = words.codes.tolist()
    spellings = [codes[start:stop] for start, stop in pairwise(ends)]
    return {
        "alphabet": [show_symbol(symbol) for symbol in words.alphabet],
        "rows": [_row(row) for row in picture.rows],
        "texts": [short_word(word) for word in words],
        "codes": [spelling if len(spelling) <= _LONGEST_WALK else None for spelling in spellings],
        "truth": _bits(picture.truth),
        "shownAt": picture.shown_at.tolist(),
        "shownLabel": _bits(picture.shown_label),
    }


def _scales(s: Settings, words: Words) -> list[float] | None:
    """What each word's votes are multiplied by, if the learner makes up for long words having more of them."""
    if chosen_learner(s).votes_of != "subsequences":
        return None
    model = runs.run(s).model
    return [model.score_scale(word) for word in words]


@cached(runs.experiment_inputs)
def portrait_scales(s: Settings) -> list[float] | None:
    return _scales(runs.finished(s), portrait(s).words)


def tried_string(s: Settings, word: Word) -> Json:
    """The visitor's own string, described as the portrait's are."""
    train = split(s).train
    words = encode([word], train.words.alphabet)
    known = target(s).dfa
    keys = train.words.keys()
    key = words.keys()[0]
    shown_at = keys.index(key) if key in keys else NEVER_SHOWN
    truth = None
    if known:
        truth = known.over(words.alphabet).accepts(word)
    elif shown_at != NEVER_SHOWN:
        truth = bool(train.labels[shown_at])
    elif key in (test_keys := split(s).test.words.keys()):
        truth = bool(split(s).test.labels[test_keys.index(key)])
    scale = _scales(s, words)
    return {
        "text": short_word(word),
        "codes": words.codes.tolist(),
        "truth": truth,
        "shownAt": shown_at,
        "scale": scale[0] if scale else 1,
    }


@cached(sample_inputs)
def voter_diagram(s: Settings, dfa: DFA) -> str:
    return diagrams.svg(dfa, most_arrows=_MOST_ARROWS)


@cached(sample_inputs)
def automaton(s: Settings, dfa: DFA) -> Json:
    """One of the heaviest automata: its table to walk through, and its answers on the portrait."""
    return {
        "next": dfa.transitions.tolist(),
        "accepting": _bits(dfa.accepting),
        "answers": _bits(accepted(dfa, portrait(s).words)),
        "match": percent(match(dfa, split(s).test)),
        "relation": sentences.relation(dfa, target(s).dfa),
    }


def _voter(voter: Voter, automaton_number: int) -> Json:
    return {
        "automaton": automaton_number,
        "ifAccepts": voter.if_accepts,
        "ifRejects": voter.if_rejects,
        "looksFor": None if voter.subsequence is None else short_word(voter.subsequence, 12),
    }


def _others(n_voters: int | None, n_shown: int) -> str:
    if n_voters is None:
        return "All the others"
    rest = n_voters - n_shown
    return f"The {counted(rest, 'other')}, and a fixed offset" if rest else "A fixed offset"


def _rounded(scores: np.ndarray) -> list[float]:
    """Scores with few digits. One above zero stays above zero, since that is what accepts."""
    return np.where(scores > 0, np.maximum(scores.round(_DIGITS), 10.0**-_DIGITS), scores.round(_DIGITS)).tolist()


def frame(place: Place, is_mark: bool, numbers: dict[DFA, int], tried: Word | None) -> Json:
    """The classifier at one place. Automata not yet among `numbers` are added to it, each with the next number."""
    now = moment(place.settings)
    scores = now.scores
    if tried is not None:
        scores = np.append(scores, runs.run(place.settings).model.decision_function([tried]))
    return {
        "name": sentences.place_name(place),
        "caption": sentences.caption(place, now, is_mark),
        "shown": now.train.total,
        "accuracy": percent(now.test.value),
        "unseen": percent(now.unseen.value) if now.unseen.total else None,
        "majority": percent(now.majority.value),
        "margin": None if now.margin is None else f"{now.margin:.3g}",
        "misplaced": now.misplaced,
        "voters": [_voter(voter, numbers.setdefault(voter.dfa, len(numbers))) for voter in now.voters],
        "others": _others(now.n_voters, len(now.voters)),
        "scores": _rounded(scores),
    }


def reading(s: Settings) -> Json:
    """What L* reads from the classifier at this place, and why that is so."""
    dfa, is_target, sentence = sentences.reading(s)
    # Where L* gave up, its guess is a tangle that takes long to lay out. The Recover page shows it whole.
    most_arrows = diagrams.MOST_ARROWS if papers_outcome(s).recovery.converged else _MOST_ARROWS
    picture = diagrams.svg(dfa, most_arrows=most_arrows)
    return {"svg": picture, "isTarget": is_target, "sentence": sentence, "why": sentences.diagnosis(s)}


def cure_buttons(s: Settings) -> list[Json]:
    return [
        {"label": cure.label, "result": "L* finds the target" if cure.recovers_target else percent(cure.accuracy)}
        for cure in cures(s)
    ]
