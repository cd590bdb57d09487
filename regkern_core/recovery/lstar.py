"""L*, from Dana Angluin, "Learning regular sets from queries and counterexamples" (1987).

L* learns a language from a teacher who answers two kinds of question: "is this word in the language?" (a membership
query) and "is this automaton right?" (to which the answer is yes, or a counterexample). `LStar._learn` is the
algorithm. The rest of this file keeps a record of its steps, and ends it when a budget runs out.
"""

from regkern_core import limits
from regkern_core.dfa.alphabet import Word, short_word, spell
from regkern_core.dfa.automaton import DFA
from regkern_core.recovery.black_box import ChangedAnswer
from regkern_core.recovery.queries import OutOfBudget, Queries
from regkern_core.recovery.result import Hypothesis, Kind, Recovery, Step
from regkern_core.recovery.table import EMPTY_WORD, Codes, Inconsistency, ObservationTable
from regkern_core.recovery.teachers import Teacher, Verdict
from regkern_core.samples.words import encode


class LStar:
    """One run of L*.

    A teacher may raise, for example when a person has not answered yet. `table`, `steps` and `hypothesis` then
    show how far the run came, and the cells that it was asking about are blank.

    >>> from regkern_core.dfa.families import divisible
    >>> from regkern_core.recovery.teachers import TargetTeacher
    >>> [hypothesis.n_states for hypothesis in LStar(TargetTeacher(divisible(3))).run().hypotheses]
    [2, 3]
    """

    def __init__(
        self, teacher: Teacher, max_states: int = limits.RECOVERED_STATES.most, max_queries: int = limits.QUERIES.most
    ) -> None:
        self.teacher = teacher
        self.max_states = max_states
        self.max_queries = max_queries
        self.table = ObservationTable(teacher.alphabet)
        self.queries = Queries(teacher)
        self.steps: list[Step] = []
        self.hypothesis: DFA | None = None  # The latest one.
        self.hypotheses: list[Hypothesis] = []  # Those that the teacher has judged.

    def run(self) -> Recovery:
        """Learn the teacher's language or, if a budget runs out first, return the most faithful hypothesis."""
        try:
            self._learn()
        except OutOfBudget as budget:
            return self._give_up(budget)
        return Recovery(self.hypotheses[-1], self.hypotheses, True, self.steps, self.table)

    def _learn(self) -> None:
        self._start()
        while True:
            if (word := self.table.unclosed()) is not None:
                self._add_state(word)
            elif (clash := self.table.inconsistency()) is not None:
                self._add_column(clash)
            else:
                # The table is closed and consistent, so it describes an automaton.
                hypothesis = self.table.hypothesis()
                verdict = self._propose(hypothesis)
                if verdict.counterexample is None:
                    self._record("agree", f"The hypothesis agrees with the teacher on {verdict.checked}, so L* stops.")
                    return
                self._add_counterexample(verdict.counterexample, hypothesis)

    def _start(self) -> None:
        self.table.fill(self.queries.ask)
        self.queries.budget = self.max_queries  # Only from here on, so that there always is a first table.
        self._record("start", "L* starts with one row, ε, and asks about it and each one-symbol extension.")

    def _add_state(self, word: Codes) -> None:
        """The table is not closed: move the row that matches no state up into S."""
        self._check_size(len(self.table.states()) + 1)
        self.table.add_prefixes([word])
        self.table.fill(self.queries.ask)
        reason = f"Not closed: the row of {self._name(word)} matches no state so far, so it becomes a new state."
        self._record("close", reason)

    def _add_column(self, clash: Inconsistency) -> None:
        """The table is not consistent: add the suffix that tells the two prefixes apart to E."""
        self.table.add_suffix(clash.suffix)
        self.table.fill(self.queries.ask)
        reason = (
            f"Not consistent: {self._name(clash.one)} and {self._name(clash.other)} look alike, "
            f"but {self._name(clash.suffix)} after them tells them apart, so it becomes a new column."
        )
        self._record("split", reason, told_apart=(clash.one, clash.other))

    def _propose(self, hypothesis: DFA) -> Verdict:
        """Ask the teacher whether `hypothesis` is right."""
        self._check_size(hypothesis.n_states)
        self.hypothesis = hypothesis
        self._record("guess", "Closed and consistent: each distinct row is a state of a new hypothesis.")
        verdict = self.teacher.check(hypothesis)
        self.hypotheses.append(Hypothesis(hypothesis, verdict.fidelity, step=len(self.steps) - 1))
        return verdict

    def _add_counterexample(self, counterexample: Word, hypothesis: DFA) -> None:
        """The hypothesis is wrong: add the counterexample and all its prefixes to S."""
        word = tuple(encode([counterexample], self.table.alphabet).codes.tolist())
        # The prefixes take room that grows with the square of the length, so check before writing them down.
        cells_each = len(self.table.alphabet) * len(self.table.suffixes)
        self.queries.check_budget(n_words=0, n_symbols=len(word) ** 2 // 2 * cells_each)
        self.table.add_prefixes([word[:length] for length in range(len(word) + 1)])
        self.table.fill(self.queries.ask)

        in_language = self.queries.answers[word]
        if in_language == hypothesis.accepts(counterexample):
            # The table has learned nothing, and would give the same hypothesis for ever.
            raise ChangedAnswer(counterexample)
        says, truth = ("rejects", "accepts") if in_language else ("accepts", "rejects")
        reason = f"The hypothesis {says} {self._name(word)}, which the teacher {truth}, so its prefixes become rows."
        self._record("counterexample", reason, counterexample)

    def _check_size(self, n_states: int) -> None:
        if n_states > self.max_states:
            raise OutOfBudget(f"{self.max_states:,} states")

    def _give_up(self, budget: OutOfBudget) -> Recovery:
        if not self.hypotheses:
            # All that can be said is to answer every word as the teacher answered the empty one.
            loops = [[0] * len(self.table.alphabet)]
            self.hypothesis = DFA(self.table.alphabet, loops, [self.queries.answers[EMPTY_WORD]])
            fidelity = self.teacher.check(self.hypothesis).fidelity
            self.hypotheses.append(Hypothesis(self.hypothesis, fidelity, step=len(self.steps)))
        # The table may have blanks by now, so this step shows it as the step before left it.
        reason = f"L* stops here: going on would pass its budget of {budget}."
        last = self.steps[-1]
        self.steps.append(Step("stop", reason, last.n_prefixes, last.n_suffixes, last.queries, self.hypothesis, None))
        return Recovery(_most_faithful(self.hypotheses), self.hypotheses, False, self.steps, self.table)

    def _record(
        self, kind: Kind, reason: str, counterexample: Word | None = None, told_apart: tuple[Codes, ...] = ()
    ) -> None:
        step = Step(
            kind,
            reason,
            n_prefixes=len(self.table.prefixes),
            n_suffixes=len(self.table.suffixes),
            queries=len(self.queries.answers),
            hypothesis=self.hypothesis,
            counterexample=counterexample,
            told_apart=tuple(spell(word, self.table.alphabet) for word in told_apart),
        )
        self.steps.append(step)

    def _name(self, word: Codes) -> str:
        return short_word(spell(word, self.table.alphabet))


def _most_faithful(hypotheses: list[Hypothesis]) -> Hypothesis:
    """Of equally faithful ones the first, which is the smallest. If the teacher measures no fidelity, the last."""
    if hypotheses[-1].fidelity is None:
        return hypotheses[-1]
    return max(hypotheses, key=lambda hypothesis: hypothesis.fidelity or 0)


def lstar(
    teacher: Teacher, max_states: int = limits.RECOVERED_STATES.most, max_queries: int = limits.QUERIES.most
) -> Recovery:
    """Learn `teacher`'s language. It always ends: at the latest when a budget does."""
    return LStar(teacher, max_states, max_queries).run()
