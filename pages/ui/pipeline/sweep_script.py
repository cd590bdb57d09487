"""A sweep as a short Python script. Users' text enters it only as `repr` literals."""

from typing import Any

from pages.ui.pipeline import runs
from pages.ui.pipeline.entrants import Entrant
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.pipeline.samples import draw_arguments
from pages.ui.pipeline.script import HOW_TO_INSTALL, call, class_name, target_source
from pages.ui.pipeline.sweeps import Axis, Sweep
from pages.ui.settings.language import SEED
from pages.ui.settings.sample import FIRST, is_generated
from pages.ui.settings.views.compare import PATIENCE
from regkern_core import EDSM, RPNI
from regkern_core.experiments.sweeps import SAMPLE_KEYS


def obstacle(sweep: Sweep) -> str:
    """Why no script can repeat this sweep, if none can."""
    if not is_generated(sweep.base):
        return "A script draws its strings from a language, and these come from your file."
    if sweep.base[FIRST] or any(axis.field is FIRST for axis in sweep.axes):
        return "A script cannot take only the first of all strings up to a length."
    return ""


def _model(sweep: Sweep, entrant: Entrant, point: tuple[float, ...]) -> Any:
    s = sweep.settings(entrant, point, sweep.seeds[0])
    if entrant.peer:
        return {"RPNI": RPNI, "EDSM": EDSM}[entrant.peer](seconds=s[PATIENCE])
    return runs.unfitted(s)


def _grid_key(sweep: Sweep, entrant: Entrant, axis: Axis) -> str:
    """What the library calls this axis: for a learner's control, the parameter that changes when it does."""
    if axis.in_library in SAMPLE_KEYS:
        return axis.in_library
    corner = tuple(each.values[0] for each in sweep.axes)
    moved = tuple(each.values[-1] if each is axis else each.values[0] for each in sweep.axes)
    before = _model(sweep, entrant, corner).get_params()
    after = _model(sweep, entrant, moved).get_params()
    return next((name for name in before if before[name] != after[name]), axis.in_library)


def _entrant_source(sweep: Sweep, entrant: Entrant) -> tuple[str, str]:
    """The line that runs one entrant, and the import that it needs."""
    grid = {_grid_key(sweep, entrant, axis): list(axis.values) for axis in sweep.axes if sweep.affects(axis, entrant)}
    model = _model(sweep, entrant, sweep.points[0])
    name, extra_import = class_name(model)
    fixed = {key: value for key, value in model.get_params(deep=False).items() if key not in [*grid, "random_state"]}
    return call("run", repr(entrant.key), call(name, **fixed), repr(grid)), extra_import


def _target_source(sweep: Sweep) -> list[str]:
    if SEED not in target_inputs(sweep.base):
        return [target_source(sweep.base)]
    lines = ["# Each seed has its own random target.", "targets = {}"]
    for seed in sweep.seeds:
        dfa = target(sweep.base.but({SEED: seed})).need()
        lines.append(f"targets[{seed}] = rk.DFA{(dfa.alphabet, dfa.transitions.tolist(), dfa.accepting.tolist())!r}")
    return [*lines, "target = targets.get"]


def script(sweep: Sweep, link: str) -> str:
    """A script that gives the same scores as `sweep`, whose page is at `link`."""
    sampling = draw_arguments(sweep.base)
    del sampling["random_state"]
    sampling["m"] = sampling.pop("n_train")
    sources = [_entrant_source(sweep, entrant) for entrant in sweep.entrants]
    imports = "".join(sorted({extra_import for _, extra_import in sources}))
    lines = [
        '"""A sweep from RegKern. It gives the same scores as the page, and saves them in regkern-sweep.csv.',
        "",
        HOW_TO_INSTALL,
        '"""',
        "",
        f"# Its link: {link}",
        "",
        "import pandas as pd",
        "",
        f"import regkern_core as rk\n{imports}",
        *_target_source(sweep),
        f"seeds = range({sweep.seeds.start}, {sweep.seeds.stop})",
        "sampling = " + call("dict", **sampling),
        "tables = []",
        "",
        "",
        "def run(name, estimator, grid):",
        "    table = rk.sweep(estimator, target, grid, seeds, n_jobs=1, **sampling)  # n_jobs=-1 uses every core.",
        "    tables.append(table.assign(learner=name))",
        "",
        "",
        *(line for line, _ in sources),
        "",
        "table = pd.concat(tables, ignore_index=True)",
        'table.to_csv("regkern-sweep.csv", index=False)',
        "print(table)",
    ]
    return "\n".join(lines) + "\n"
