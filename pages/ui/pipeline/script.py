"""The experiment as a short Python script. Users' text enters it only as `repr` literals."""

from pprint import pformat
from textwrap import indent

import regkern_core
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import place_controls
from pages.ui.pipeline.links import to_link
from pages.ui.pipeline.samples import draw_arguments
from pages.ui.settings.learner import STAGE
from pages.ui.settings.sample import is_generated
from pages.ui.settings.values import Settings

HOW_TO_INSTALL = "To get regkern_core, run `pip install .` in the folder that holds RegKern."


def literal(value: object) -> str:
    """Python that gives `value`, in a script that has imported regkern_core as rk."""
    return f"rk.{value!r}" if isinstance(value, regkern_core.Distribution) else repr(value)


def call(name: str, *arguments: str, **keywords: object) -> str:
    """A call with one argument to a line. The `arguments` are Python already."""
    lines = [*arguments, *(f"{key}={literal(value)}" for key, value in keywords.items())]
    return f"{name}(\n" + "".join(indent(line, "    ") + ",\n" for line in lines) + ")"


def class_name(model: object) -> tuple[str, str]:
    """How a script names the class of `model`, and the import that this takes besides regkern_core."""
    kind = type(model)
    if kind.__name__ in regkern_core.__all__:
        return f"rk.{kind.__name__}", ""
    return kind.__name__, f"from {kind.__module__} import {kind.__name__}\n"


def target_source(s: Settings) -> str:
    dfa = target(s).need()
    parts = dfa.alphabet, dfa.transitions.tolist(), dfa.accepting.tolist()
    return "target = " + call("rk.DFA", *(pformat(part, compact=True) for part in parts))


def _data_source(s: Settings) -> list[str]:
    train = runs.data(s).train
    if is_generated(s):
        return [
            target_source(s),
            "split = " + call("rk.draw_split", "target", **draw_arguments(s)),
            f"train = split.train[:{len(train)}]",
            "test = split.test",
        ]
    return [
        "# Download the training and test strings as CSV, and keep them beside this script under these names.",
        f"alphabet = {train.words.alphabet!r}",
        'train = rk.read_sample("regkern-train.csv", alphabet=alphabet)',
        'test = rk.read_sample("regkern-test.csv", alphabet=alphabet)',
    ]


def _fit_source(s: Settings) -> list[str]:
    if STAGE in place_controls(s) and s[STAGE]:
        return [
            "for stage, _ in enumerate(model.staged_fit(train.words, train.labels), 1):",
            f"    if stage == {s[STAGE]}:",
            "        break",
        ]
    return ["model.fit(train.words, train.labels)"]


def script(s: Settings) -> str:
    model = runs.unfitted(s)
    name, extra_import = class_name(model)
    parameters = model.get_params() | {"alphabet": runs.data(s).train.words.alphabet}
    lines = [
        '"""An experiment from RegKern. It gives the same score as the page.',
        "",
        HOW_TO_INSTALL,
        '"""',
        "",
        f"# Its link: {to_link(s, 'learn')}",
        "",
        f"import regkern_core as rk\n{extra_import}",
        *_data_source(s),
        "",
        "model = " + call(name, **parameters),
        *_fit_source(s),
        'print(f"Test accuracy: {model.score(test.words, test.labels):.1%}")',
    ]
    return "\n".join(lines) + "\n"
