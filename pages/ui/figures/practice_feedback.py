"""What a student is told about their guess."""

from pages.ui.figures import diagrams, wording
from pages.ui.figures.practice import LONGEST_STRING, labelled_strings
from pages.ui.figures.wording import Html, code, counted, paragraph, percent
from pages.ui.pipeline.practice import judging
from pages.ui.pipeline.practice.exercises import Exercise
from pages.ui.pipeline.practice.guesses import Guess
from pages.ui.pipeline.practice.strings import Labelled, strings_for
from pages.ui.pipeline.practice.work import Attempt, Statement
from regkern_core import DFA, shortest_difference
from regkern_core.dfa.alphabet import Word

_PATH_HEIGHT = 130
_MACHINE = f"The machine is the kernel classifier: a weighted vote of {judging.MACHINE_AUTOMATA:,} random DFAs."


def note(kind: str, html: str) -> Html:
    """A boxed remark. Its `kind` is "right", "wrong" or "open"."""
    return Html(f'<div class="practice-note {kind}" role="status">{html}</div>')


def membership(word: Word, is_in: bool) -> Html:
    """Such as: 01 is in the language."""
    return Html(f"{code(word, LONGEST_STRING)} is {wording.verdict(is_in, ('not in', 'in'))} the language")


def scored_strings(strings: Labelled, guess: Guess | None) -> list[Html]:
    """The strings, and how the guess does on them."""
    if guess is None or not strings:
        return [labelled_strings(strings)]
    wrong = judging.mistakes(guess.dfa, strings)
    score = f"Your guess gets <b>{len(strings) - len(wrong)} of {len(strings)}</b> right."
    if wrong:
        score += ' Its mistakes are <code class="word wrong">marked</code>.'
    return [labelled_strings(strings, wrong), paragraph(Html(score))]


def _path(word: Word, guess: Guess) -> str:
    path = guess.dfa.path(word)
    route = wording.cell(wording.route(path, guess.names))
    if guess.kind != "dfa":
        return f"Its path through the smallest DFA for your guess is {route}."
    if guess.added_sink and path[-1] == guess.dfa.n_states - 1:
        return f"Its path is {route}. An arrow is missing there, and a missing arrow leads to a sink that rejects."
    return f"Its path is {route}."


def counterexample(word: Word, target: DFA, guess: Guess | None, checked: DFA) -> list[Html]:
    """The string that the `checked` guess got wrong, and what the `guess` now does with it."""
    is_in = target.accepts(word)
    fact = membership(word, is_in)
    if guess is None:
        return [note("open", f"Your last guess was wrong: {fact}.")]
    if guess.dfa.accepts(word) == is_in:
        return [note("open", f"{fact}, and your guess now gets that right. Check it again when you are ready.")]
    does = "rejects" if is_in else "accepts"
    shortest = " No shorter string is wrong." if guess.minimal == checked and word else ""
    blocks = [note("wrong", f"<b>Not yet.</b> {fact}, but your guess {does} it.{shortest} {_path(word, guess)}")]
    return [*blocks, diagrams.diagram(guess.dfa, _PATH_HEIGHT, guess.dfa.path(word), names=guess.names)]


def minimality(guess: Guess | None, target: DFA) -> str:
    """Whether the student's automaton is the smallest, once they have found the language."""
    smallest = counted(target.n_states, "state")
    if guess is None or guess.minimal != target:
        return f"You have changed your guess since, and it is no longer right. The smallest DFA has {smallest}."
    if guess.kind == "expression":
        return f"Its smallest DFA has {smallest}."
    if guess.kind == "nfa":
        return f"Your automaton is nondeterministic. The smallest DFA has {smallest}: can you draw it?"
    sink = ", counting the sink for its missing arrows" if guess.added_sink else ""
    if guess.dfa.n_states == target.n_states:
        return f"Your DFA is minimal: it has {smallest}{sink}, and none has fewer."
    return (
        f"Your DFA is not minimal: it has {guess.dfa.n_states} states{sink}, and {target.n_states} are enough. "
        "Can you merge or remove some?"
    )


def _found(task: Exercise, attempt: Attempt) -> str:
    words = f": {wording.cell(task.answer)}" if task.answer else ""
    seen = " The answer had been shown." if attempt.saw_answer else ""
    return f"That is the language{words}.{seen}"


def solved(task: Exercise, attempt: Attempt, guess: Guess | None) -> list[Html]:
    """The end of Guess the language."""
    mine = judging.students_effort(attempt, task.dfa)
    lstars = judging.lstars_effort(task.dfa)
    over = "" if lstars.finished else "at least "
    rows = [
        ("You", mine.questions, mine.guesses),
        ("L*, a learning algorithm", f"{over}{lstars.questions:,}", f"{over}{lstars.guesses}"),
    ]
    return [
        note("right", f"<b>Solved.</b> {_found(task, attempt)} {minimality(guess, task.dfa)}"),
        wording.sheet(["", "Strings asked about", "Guesses"], rows),
    ]


def _winner(mine: int, machines: int) -> str:
    if mine == machines:
        return "A draw."
    return "You beat the machine." if mine > machines else "The machine wins."


def handed_in(task: Exercise, attempt: Attempt, guess: Guess | None) -> list[Html]:
    """The end of Beat the machine, for the guess that was handed in last."""
    strings = strings_for(task.dfa)
    last = attempt.checked[-1]
    machine = judging.machines_score(task.dfa)
    mine = judging.students_score(last, task.dfa)

    def row(who: str, score: judging.Score) -> tuple[str, str, str]:
        return who, percent(score.shown / len(strings.shown)), percent(score.unseen / len(strings.unseen))

    rows = [row("You", mine)]
    if len(attempt.checked) > 1:
        first = judging.students_score(attempt.checked[0], task.dfa)
        rows = [row("You, try 1", first), row(f"You, try {len(attempt.checked)}", mine)]
    rows.append(row("The machine", machine))

    word = shortest_difference(last, task.dfa)
    if word is None:
        kind = "right"
        remark = f"{_found(task, attempt)} {minimality(guess, task.dfa)}"
    else:
        kind = "open" if mine.unseen >= machine.unseen else "wrong"
        does = "accepts" if last.accepts(word) else "rejects"
        remark = f"{membership(word, task.dfa.accepts(word))}, but the guess that you handed in {does} it."
    return [
        note(kind, f"<b>{_winner(mine.unseen, machine.unseen)}</b> {remark}"),
        wording.sheet(["Right on", f"{len(strings.shown)} shown", f"{len(strings.unseen)} unseen"], rows),
        Html(f'<p class="about">{_MACHINE}</p>'),
    ]


def answer(task: Exercise, guess: Guess | None) -> list[Html]:
    """The smallest DFA. If the student has drawn the language, its states have the names of theirs."""
    names = guess.minimal_names if guess and guess.minimal == task.dfa else ()
    words = [paragraph(f"The language is {task.answer}.")] if task.answer else []
    return [*words, diagrams.diagram(task.dfa, 170, names=names)]


def contradiction(earlier: Statement, new: Statement) -> Html:
    """Two things that the teacher said of one string."""

    def said(statement: Statement) -> str:
        kind = "counterexample" if statement.is_counterexample else "answer"
        return f"{kind} says that {membership(statement.word, statement.is_in)}"

    return note("wrong", f"<b>These cannot both be true.</b> Your earlier {said(earlier)}. Your new {said(new)}.")
