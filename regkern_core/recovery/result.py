"""What a recovery gives back: an automaton, the hypotheses on the way to it, and the steps of L*."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError, counted
from regkern_core.recovery.table import ObservationTable, TableView

Kind = Literal["start", "close", "split", "guess", "counterexample", "agree", "stop"]


class Step(NamedTuple):
    """One step of L*, and how things stood after it."""

    kind: Kind
    reason: str  # A sentence that says what was done, and why.
    n_prefixes: int
    n_suffixes: int
    queries: int  # How many different words the teacher has been asked about.
    hypothesis: DFA | None  # The latest one.
    counterexample: Word | None
    told_apart: tuple[Word, ...] = ()  # The two prefixes for which a column was added.


class Hypothesis(NamedTuple):
    """An automaton that was proposed."""

    dfa: DFA
    fidelity: float | None  # The share of the given words on which it answers as the teacher does, if there are any.
    step: int | None = None  # The place in `Recovery.steps` at which L* proposed it.

    @property
    def n_states(self) -> int:
        return self.dfa.n_states

    def __repr__(self) -> str:
        fidelity = "None" if self.fidelity is None else f"{self.fidelity:.4g}"
        return f"Hypothesis(n_states={self.n_states}, fidelity={fidelity})"


@dataclass(frozen=True, eq=False, repr=False)
class Recovery:
    """What `recover` found.

    Attributes
    ----------
    dfa, fidelity
        The automaton, and the share of the given words on which it answers as the classifier does.
    hypotheses
        Every automaton that was proposed, in order. Each has `.dfa`, `.n_states` and `.fidelity`.
    chosen
        The one of them that `dfa` is.
    converged
        Whether `dfa` is as close as was asked for. If L* did not converge, a budget ran out.
    steps
        Every step of L*, each with a `.reason`. It is empty if another learner took the place of L*.
    """

    chosen: Hypothesis
    hypotheses: list[Hypothesis]
    converged: bool
    steps: list[Step] = field(default_factory=list)
    _table: ObservationTable | None = None

    @property
    def dfa(self) -> DFA:
        return self.chosen.dfa

    @property
    def fidelity(self) -> float | None:
        return self.chosen.fidelity

    def table(self, step: Step) -> TableView:
        """The observation table after `step`: its suffixes, and its rows."""
        if self._table is None:
            raise InputError("Only L* keeps a table, and this automaton was found by another learner.")
        return self._table.view(step.n_prefixes, step.n_suffixes)

    def __repr__(self) -> str:
        facts = [counted(self.dfa.n_states, "state")]
        if self.fidelity is not None:
            facts.append(f"fidelity {self.fidelity:.4g}")
        facts.append(counted(len(self.hypotheses), "hypothesis", "hypotheses"))
        if self.steps:
            facts.append(counted(self.steps[-1].queries, "query", "queries"))
            facts.append("converged" if self.converged else "out of budget")
        return f"<Recovery: {', '.join(facts)}>"
