"""Learn an automaton from a file of labelled strings, and say how large and how accurate it is.

regkern learn train.csv --test test.csv --out learned.jff --out predictions.csv
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

import regkern_core as rk
from commands.learn_files import Files, check_output, read_files, write_output
from regkern_core.errors import InputError, counted, number_between, whole_number
from regkern_core.learners.base import WordClassifier
from regkern_core.learners.evaluation import Accuracy
from regkern_core.samples.sample import Sample, Split, hold_out
from regkern_core.samples.words import accepted

_PEER_SECONDS = 60  # At effort 1.
_FEATURES = 1000  # At effort 1.
_HELD_OUT = 0.2

# Each makes a learner from the effort and the seed.
LEARNERS: dict[str, Callable[[float, int], WordClassifier]] = {
    "search": lambda effort, seed: rk.SearchedDFAClassifier(effort, random_state=seed),
    "svm": lambda effort, seed: rk.RandomDFAClassifier(max(1, round(_FEATURES * effort)), random_state=seed),
    "rpni": lambda effort, seed: rk.RPNI(_PEER_SECONDS * effort),
    "edsm": lambda effort, seed: rk.EDSM(_PEER_SECONDS * effort),
}


def add_options(parser: ArgumentParser) -> None:
    """Declare the files to read and write, and the choice of learner."""
    parser.add_argument("train", metavar="TRAIN", type=Path, help="the labelled strings, in any format the app reads")
    parser.add_argument("--test", metavar="FILE", type=Path, help="strings to be scored on, or to predict labels for")
    parser.add_argument(
        "--out",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="write the automaton (such as .jff, .dot, .json or .svg) or predictions (.csv); may be repeated",
    )
    parser.add_argument("--learner", choices=LEARNERS, default="search", help="which learner (default: search)")
    parser.add_argument("--effort", type=float, default=1, help="2 allows twice the work of the default, 1")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same result (default: 0)")
    parser.add_argument(
        "--answer",
        action="append",
        default=[],
        help="settles what a file means, if that is unclear; a message says how",
    )


def run(options: Namespace) -> None:
    """Read the files, learn, write what was asked for, and print the accuracy."""
    # Whatever can be wrong with the input is found before the work starts.
    number_between(options.effort, "The effort", 0.001, 1e6)
    whole_number(options.seed, "The seed", least=0)
    files = read_files(options.train, options.test, options.answer)
    for path in options.out:
        check_output(path, files)
    print(*files.notes, sep="\n", flush=True)

    model = _fit(options, files.train, "Learning")
    dfa = _automaton(model, files.train)
    print(f"Automaton: {counted(dfa.n_states, 'state')}")
    print(f"Training accuracy: {_accuracy(model, dfa, files.train)}", flush=True)
    settings = f"--learner {options.learner} --effort {options.effort:g} --seed {options.seed}"
    source = f"regkern {rk.__version__}: learn {options.train.name} {settings}"
    for path in options.out:
        print(f"Wrote {write_output(path, files, model, dfa, source)} to {path}", flush=True)
    if len(files.test):
        print(f"Test accuracy: {_accuracy(model, dfa, files.test)}")
    elif split := _held_out(files, options.seed):
        second = _fit(options, split.train, "Learning again with a fifth held out")
        print(f"Held-out accuracy: {_accuracy(second, _automaton(second, split.train), split.test)}")


def _held_out(files: Files, seed: int) -> Split | None:
    """With no labelled test strings, part of the training sample has to stand in for them."""
    try:
        return hold_out(files.train, _HELD_OUT, seed)
    except InputError:  # There are too few to spare any.
        return None


def _fit(options: Namespace, sample: Sample, title: str) -> WordClassifier:
    """Fit a new learner, showing its progress on the standard error stream."""
    model = LEARNERS[options.learner](options.effort, options.seed)
    print(f"{title} ({options.learner})...", file=sys.stderr, flush=True)
    if not isinstance(model, rk.SearchedDFAClassifier):
        return model.fit(sample.words, sample.labels)
    shown = None
    for share in model.staged_fit(sample.words, sample.labels):
        # There is a line for each tenth of the effort, and for each new automaton.
        progress = (int(10 * share), model.dfa_)
        if progress != shown:
            shown = progress
            best = f"{counted(model.dfa_.n_states, 'state')}, {_right(model.dfa_, sample).value:.1%} right"
            print(f"  {share:4.0%} of the effort: {best}", file=sys.stderr, flush=True)
    return model


def _automaton(model: WordClassifier, sample: Sample) -> rk.DFA:
    """The learner's own automaton or, for the SVM, the one that L* reads out of it."""
    if isinstance(model, rk.RandomDFAClassifier):
        return rk.recover(model, sample.words).dfa.minimize()
    return model.dfa_


def _right(dfa: rk.DFA, sample: Sample) -> Accuracy:
    return Accuracy.of(accepted(dfa, sample.words) == sample.labels)


def _accuracy(model: WordClassifier, dfa: rk.DFA, sample: Sample) -> str:
    """The classifier's accuracy. It may be a vote of several automata, so `dfa`'s is added where that differs."""
    whole = Accuracy.of(model.predict(sample.words) == sample.labels)
    alone = _right(dfa, sample)
    text = f"{whole.value:.1%} ({whole.right:,} of {whole.total:,})"
    return text if alone == whole else f"{text}; the automaton alone {alone.value:.1%} ({alone.right:,})"
