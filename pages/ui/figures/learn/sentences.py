"""What Learn says about a run: what is going on, what L* read, and why it falls short."""

from typing import NamedTuple

import numpy as np

from pages.ui.figures.wording import counted, percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.cures import GOOD_ENOUGH
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.pipeline.timeline import Moment, Place, match, moment
from pages.ui.settings.learner import N, T
from pages.ui.settings.values import Settings
from regkern_core import DFA
from regkern_core.dfa.alphabet import Word, short_word
from regkern_core.samples.words import accepted


def automata(count: int, kind: str = "") -> str:
    return counted(count, f"{kind} automaton".strip(), f"{kind} automata".strip())


def place_name(place: Place) -> str:
    """A few words for a place on the timeline."""
    if runs.generations_bred(place.settings):
        return f"generation {place.count}"
    timeline = chosen_learner(place.settings).timeline
    if timeline == "automata":
        return automata(place.count)
    return counted(place.count, "string") if timeline == "strings" else f"stage {place.count}"


def caption(place: Place, now: Moment, is_mark: bool) -> str:
    """Two sentences on what is going on at this place."""
    learner = chosen_learner(place.settings)
    sees = f"The learner sees only {counted(now.train.total, 'labelled string')}, never the target."
    score = f"gets {percent(now.test.value)} of the test strings right"
    if runs.generations_bred(place.settings):
        return (
            "Breeding is our addition to the paper: keep the heaviest automata, vary them, and vote again. "
            f"After {counted(place.count, 'generation')} the vote {score}."
        )
    if learner.timeline == "stages":
        return f"{sees} {learner.about} At stage {place.count} it {score}."
    if learner.timeline == "strings":
        return f"{sees} {learner.about} It {score}."
    vote = f"It {learner.uses_automata} {automata(place.count, 'random')} and {score}"
    if not is_mark:
        return f"{sees} {vote}."
    return f"{sees} {vote}: press Play to watch them drawn{', and then bred' if learner.can_breed else ''}."


def relation(dfa: DFA, known: DFA | None) -> str:
    """Whether a minimal `dfa` is the target, or its opposite."""
    if known is None or known.n_states != dfa.n_states or set(known.alphabet) != set(dfa.alphabet):
        return ""
    opposite = DFA(known.alphabet, known.transitions, ~known.accepting)
    return {known: "the target", opposite: "its opposite"}.get(dfa.over(known.alphabet).minimize(), "")


def _the_string(word: Word) -> str:
    """A string inside a sentence, where a bare 1 would read as a number."""
    return f"the string {short_word(word, 16)}" if len(word) else "the empty string"


class Reading(NamedTuple):
    """What L* made of the classifier."""

    dfa: DFA
    is_target: bool | None  # None if no target is known.
    sentence: str


def reading(s: Settings) -> Reading:
    outcome = papers_outcome(s)
    dfa = outcome.recovery.dfa.minimize()
    size = counted(dfa.n_states, "state")
    found = f"L* finds {size}" if outcome.recovery.converged else f"L* gave up. Its closest guess has {size}"
    if target(s).dfa is None:
        return Reading(dfa, None, f"{found}. There is no target to compare it with.")
    if outcome.difference is None:
        return Reading(dfa, True, f"{found}: exactly the target.")
    return Reading(dfa, False, f"{found}, and is wrong about {_the_string(outcome.difference)}.")


def _wrong_labels(s: Settings) -> int:
    """How many training labels contradict the target, if one is known."""
    train = runs.data(s).train
    known = target(s).dfa
    if known is None:
        return 0
    return int(np.count_nonzero(accepted(known.over(train.words.alphabet), train.words) != train.labels))


def _fits_the_sample(s: Settings, dfa: DFA) -> bool:
    train = runs.data(s).train
    return bool(np.all(accepted(dfa.over(train.words.alphabet), train.words) == train.labels))


def _nearly_right(s: Settings, difference: Word) -> str:
    """Why a classifier that does well on the test strings is still not the target."""
    outcome = papers_outcome(s)
    word = short_word(difference, 16)
    if _fits_the_sample(s, outcome.recovery.dfa) and _wrong_labels(s) == 0:
        return (
            "The recovered DFA agrees with every training string. It differs from the target only on strings that "
            f"the sample never showed, such as {word}."
        )
    return "The score is good, but the classifier is not quite the target, and L* tries to describe its slips too."


def _by_rote(s: Settings) -> str:
    sentence = "It has every training string right, but partly by rote"
    if target(s).dfa is not None and papers_outcome(s).difference is None:
        return f"{sentence}. L* checks its guess only on those strings, so it passed over the slips."
    voters = moment(s).voters
    if chosen_learner(s).votes_of != "automata" or not voters:
        return f"{sentence}, which does not carry over to new strings."
    likeness = match(voters[0].dfa, runs.data(s).test)
    if likeness >= GOOD_ENOUGH:
        return f"{sentence}. Its heaviest automaton has a match of {percent(likeness)}, but the others outvote it."
    return f"{sentence}. Its heaviest automaton matches the language only {percent(likeness)} of the time."


def _too_few_answers(s: Settings, now: Moment) -> str:
    missed = f"{now.train.total - now.train.right:,} of its {now.train.total:,} training strings"
    learner = chosen_learner(s)
    if not learner.has_margin or now.margin is not None:
        return f"It gets {missed} wrong, although it was shown their labels."
    sentence = f"No weights can fit the sample, and the best compromise gets {missed} wrong."
    if T not in learner.controls or runs.generations_bred(s):
        return sentence
    if runs.uses_every_automaton(s):
        return f"{sentence} That takes automata of more than {counted(s[N], 'state')}."
    return f"{sentence} That takes more automata, or larger ones than {counted(s[N], 'state')}."


def diagnosis(s: Settings) -> str:
    """Why the classifier falls short of the target, or that it does not."""
    now = moment(s)
    if now.test.value >= GOOD_ENOUGH:
        difference = papers_outcome(s).difference
        if difference is not None:
            return _nearly_right(s, difference)
        if target(s).dfa is None:
            return f"It gets {now.test.right:,} of the {now.test.total:,} test strings right."
        return "From labelled strings alone, the classifier has led L* to the target itself."
    if conflicts := runs.data(s).train.conflicts():
        strings = counted(len(conflicts), "training string has", "training strings have")
        return f"{strings} conflicting labels, such as {short_word(conflicts[0], 16)}, so nothing can fit them all."
    if wrong := _wrong_labels(s):
        fitted = " It has fitted every one of them." if now.train.value == 1 else ""
        return f"{counted(wrong, 'training label is', 'training labels are')} wrong.{fitted}"
    return _by_rote(s) if now.train.value == 1 else _too_few_answers(s, now)
