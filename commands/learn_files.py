"""The files that `regkern learn` reads and writes."""

import os
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from regkern_core import DFA, InputError
from regkern_core.dfa.alphabet import Alphabet
from regkern_core.errors import counted, quoted
from regkern_core.formats import (
    AUTOMATON_FORMATS,
    PICTURE_FORMATS,
    Format,
    Question,
    SampleFile,
    predictions_csv,
    read_sample,
    writer_for,
)
from regkern_core.formats.samples.listing import Answers
from regkern_core.learners.base import WordClassifier
from regkern_core.samples.sample import Sample

_PREDICTIONS = Format("Predictions", ".csv", write=predictions_csv)
_OUTPUTS = (*AUTOMATON_FORMATS, *PICTURE_FORMATS, _PREDICTIONS)


class Files(NamedTuple):
    """What the training file and the test file hold."""

    paths: list[Path]
    train: Sample
    test: Sample  # It is empty if there is no test file, or that has no labels.
    asked: SampleFile  # Predictions are for every row of the test file, or else the unlabelled training rows.
    asked_rows: list[int]
    notes: list[str]  # How the files were read.


def read_files(train_path: Path, test_path: Path | None, answers: list[str]) -> Files:
    """Read both files over one alphabet, and refuse a training file that nothing can be learned from."""
    answers = [_checked_answer(answer) for answer in answers]
    train_file = _read(train_path, answers)
    notes = _describe(train_path, train_file)
    if test_path is None:
        train = train_file.labelled()
        unlabelled = [row for row, label in enumerate(train_file.labels) if label is None]
        files = Files([train_path], train, train[:0], train_file, unlabelled, notes)
    else:
        test_file = _read(test_path, answers, train_file.alphabet)
        notes += _describe(test_path, test_file)
        train = train_file.labelled(test_file.alphabet)
        every_row = list(range(len(test_file.words)))
        files = Files([train_path, test_path], train, test_file.labelled(), test_file, every_row, notes)
    if train.labels.all() or not train.labels.any():
        missing = "rejected" if train.labels.any() else "accepted"
        raise InputError(f"{train_path}: No string is labelled as {missing}, and learning needs both kinds.")
    return files


def _checked_answer(typed: str) -> str:
    """The answer in the form of `_spelled`. One that no question could take is a slip, and is refused."""
    answer = typed.lower().replace("_", "-")
    possible = [_spelled({field.name: value}) for field in fields(Answers) for value in (True, False)]
    if answer not in possible:
        raise InputError(
            f"--answer {quoted(typed)} answers no question. Leave it out, and a message will say if one is needed."
        )
    return answer


def _read(path: Path, answers: list[str], alphabet: Alphabet | None = None) -> SampleFile:
    """An answer is used only if this file raises its question, since the other file may be laid out otherwise."""
    used: dict[str, bool] = {}
    while True:
        try:
            return read_sample(path, alphabet=alphabet, **used)
        except Question as question:
            readings = {_spelled(reading.answer): reading for reading in question.readings}
            given = next((answer for answer in answers if answer in readings), None)
            if given is None:
                ways = " or ".join(f"--answer {name} ({reading.meaning})" for name, reading in readings.items())
                raise InputError(f"{path}: {question} To go on as it is, add {ways}.") from None
            used |= readings[given].answer
        except InputError as error:
            raise InputError(f"{path}: {error}" if path.is_file() else str(error)) from None


def _spelled(answer: dict[str, bool]) -> str:
    """An answer as it is typed, such as has-header=yes."""
    return ",".join(f"{name.replace('_', '-')}={'yes' if value else 'no'}" for name, value in answer.items())


def _describe(path: Path, file: SampleFile) -> list[str]:
    kinds = {True: "accepted", False: "rejected", None: "unlabelled"}
    counts = [f"{file.labels.count(label):,} {kind}" for label, kind in kinds.items() if label in file.labels]
    summary = f"{path}: {', '.join(counts)}; {counted(len(file.alphabet), 'symbol')}; read as {file.format}"
    return [summary, *(f"  {note}" for note in file.notes)]


def check_output(path: Path, files: Files) -> None:
    """Refuse now what could not be written after the work is done."""
    name = quoted(str(path), 200)
    write = writer_for(path, _OUTPUTS)
    if path.exists() and any(path.samefile(source) for source in files.paths):
        raise InputError(f"Writing to {name} would destroy the sample in it. Give --out another name.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {quoted(str(path.parent), 200)} to write {name} in.")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{name} cannot be written to. Give --out another name.")
    if write is not predictions_csv:
        # A format may be unable to hold these symbols, which the smallest automaton over them shows.
        alphabet = files.train.words.alphabet
        write(DFA(alphabet, [[0] * len(alphabet)], [True]))
    elif not files.asked_rows:
        raise InputError(f"{name} would hold predictions, but there is nothing to predict. Add --test FILE.")


def write_output(path: Path, files: Files, model: WordClassifier, dfa: DFA, source: str) -> str:
    """Write what the suffix of `path` asks for, and say what that was. The file notes its `source`."""
    write = writer_for(path, _OUTPUTS)
    if write is predictions_csv:
        words = [files.asked.words[row] for row in files.asked_rows]
        scores = model.decision_function(words)
        ids = files.asked.ids and [files.asked.ids[row] for row in files.asked_rows]
        text = predictions_csv(words, scores > 0, scores, ids, source)
        what = counted(len(words), "prediction")
    else:
        text = write(dfa, source=source)
        what = "the automaton"
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"The file {quoted(str(path), 200)} cannot be written: {error.strerror}.") from None
    return what
