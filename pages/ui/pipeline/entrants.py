"""Who can be compared: every learner of the catalogue, its bred form if it has one, and two classical learners."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pages.ui.pipeline import runs
from pages.ui.pipeline.admission import room_for, room_for_process
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.learner import OURS, Learner
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.samples import sample_inputs, split
from pages.ui.settings.kinds import Field
from pages.ui.settings.learner import GENERATIONS, LEARNER
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import BRED_FOR, PATIENCE
from regkern_core import DFA, InputError
from regkern_core.experiments.running import has_both_classes
from regkern_core.learners.evaluation import Evaluation, judge
from regkern_core.learners.peers import Peer, run_peer
from regkern_core.samples.sample import Split
from regkern_core.samples.words import accepted

CLASSICAL = "classical, from AALpy"

_PEERS: dict[Peer, str] = {
    "RPNI": "It starts from a tree of all the strings, and merges states wherever the labels allow.",
    "EDSM": "It merges states as RPNI does, but always takes the merge that the most labels support.",
}
_BYTES_FOR_A_PROCESS = 40_000_000
_BYTES_PER_SYMBOL = 1000  # AALpy keeps several objects for each prefix of each word.

# A peer that ran out of time may finish once the machine is less busy, so it is tried again after this long.
_RETRY_SECONDS = 120


@dataclass(frozen=True)
class Entrant:
    """A learner of the catalogue, perhaps bred; or else a `peer`, which the Learn page cannot show."""

    key: str  # Its name in links.
    name: str
    source: str
    about: str
    learner_key: str = ""
    is_bred: bool = False
    peer: Peer | None = None

    @property
    def learner(self) -> Learner | None:
        return LEARNERS.get(self.learner_key)

    @property
    def is_minor(self) -> bool:
        return self.learner is not None and self.learner.is_minor

    @property
    def has_margin(self) -> bool:
        return self.learner is not None and self.learner.has_margin

    def controls(self, s: Settings) -> list[Field[Any]]:
        """The fields that tune this entrant."""
        if self.learner is None:
            return [PATIENCE]
        own = s.in_play(self.learner.controls)
        return [*own, BRED_FOR] if self.is_bred else own

    def settings(self, s: Settings) -> Settings:
        """The settings under which Learn shows this entrant's run, whatever was chosen there."""
        if self.learner is None:
            return s
        return runs.finished(s).but({LEARNER: self.learner_key, GENERATIONS: s[BRED_FOR] if self.is_bred else 0})


def entrants() -> dict[str, Entrant]:
    """Everybody, by key, with the minor baselines last. An entrant's place here gives it its colour."""
    found = []
    for key, learner in LEARNERS.items():
        found.append(Entrant(key, learner.name, learner.source, learner.about, learner_key=key))
        if learner.can_breed:
            name = f"Bred {learner.name.lower()}"
            about = "It starts from the paper's vote. Then each generation keeps the heaviest automata and varies them."
            found.append(Entrant(f"{key}-bred", name, OURS, about, learner_key=key, is_bred=True))
    found += [Entrant(name, name, CLASSICAL, about, peer=name) for name, about in _PEERS.items()]
    return {entrant.key: entrant for entrant in sorted(found, key=lambda entrant: entrant.is_minor)}


def controls_of(s: Settings, field: Iterable[Entrant]) -> list[Field[Any]]:
    """The fields that tune any of these entrants, each once."""
    return list(dict.fromkeys(control for entrant in field for control in entrant.controls(s)))


def learnable(s: Settings) -> Split:
    """The sample, unless it is one that every entrant must refuse."""
    data = split(s)
    if not has_both_classes(data.train):
        which = "Every" if data.train.labels[0] else "No"
        raise InputError(f"{which} training string is in the language, and learning needs strings of both kinds.")
    return data


class PeerRun(NamedTuple):
    """What a peer learned, and how it did."""

    dfa: DFA
    result: Evaluation
    seconds: float


def _peer_inputs(s: Settings) -> list[Field[Any]]:
    return [*sample_inputs(s), PATIENCE]


@cached(_peer_inputs, keep=lambda outcome: isinstance(outcome, PeerRun))
def _attempt(s: Settings, peer: Peer) -> PeerRun | str:
    """The peer's run, or why it did not finish. That depends on the machine, so it is not cached here."""
    data = learnable(s)
    memory = _BYTES_FOR_A_PROCESS + _BYTES_PER_SYMBOL * len(data.train.words.codes)
    with room_for(Cost(0, memory)), room_for_process():
        found = run_peer(peer, data.train, s[PATIENCE])
    if found.outcome == "out of time":
        return f"It was stopped after {s[PATIENCE]} s."
    if found.dfa is None:
        return f"It stopped: {found.outcome}."
    result = judge(data, accepted(found.dfa, data.train.words), accepted(found.dfa, data.test.words))
    return PeerRun(found.dfa, result, found.seconds)


@cached(_peer_inputs)
def _recent_attempt(s: Settings, peer: Peer, period: float) -> PeerRun | str:
    """One attempt for each `period` of time, so that not every click has to wait for a peer that will not finish."""
    return _attempt(s, peer)


def peer_run(s: Settings, peer: Peer) -> PeerRun:
    """Train and test a peer. If it does not finish, an `InputError` says why."""
    outcome = _recent_attempt(s, peer, time.monotonic() // _RETRY_SECONDS)
    if isinstance(outcome, str):
        raise InputError(outcome)
    return outcome
