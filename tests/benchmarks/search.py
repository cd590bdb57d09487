"""Searched automata against other learners, on the same samples.

    python -m tests.benchmarks.search [mlregtest] [stamina] [random] [textbook] [large] [--learners search trees ...]

It prints the test error on each problem, and the means that docs/search.md gives. The search was tuned on
the choosing half of the files and seeds, and is reported on the other.
"""

import argparse
import json
import time
from functools import partial
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from regkern_core.learners.search import SearchedDFAClassifier, team
from tests.benchmarks import search_problems as problems
from tests.benchmarks.search_peers import boosted_trees, merging_peer, paper

EFFORTS = {"mlregtest": 2, "stamina": 2, "random": 1, "textbook": 1, "large": 3}
PEERS = {
    "trees": boosted_trees,
    "paper": paper,
    "RPNI": partial(merging_peer, "RPNI"),
    "EDSM": partial(merging_peer, "EDSM"),
}


def problems_of(group, folder, half):
    return {
        "mlregtest": lambda: problems.mlregtest(folder, half),
        "stamina": lambda: problems.stamina(folder, half),
        "random": lambda: problems.drawn(problems.RANDOM, 30, half),
        "textbook": lambda: problems.drawn(problems.TEXTBOOK, 2, half),
        "large": lambda: problems.drawn(problems.LARGE, 2, half),
    }[group]()


def searched(effort, left_out, split):
    """`left_out` names searches that get no time, to show what they are worth."""
    with patch.dict(team.SHARES, dict.fromkeys(left_out, 0)):
        model = SearchedDFAClassifier(effort, split.train.words.alphabet, random_state=0)
        return model.fit(split.train.words, split.train.labels).predict(split.test.words)


def measure(learner, split):
    """The test error, or None if the learner gave no answer, and this process's seconds of processor time."""
    started = time.process_time()
    verdicts = learner(split)
    error = None if verdicts is None else float((verdicts != split.test.labels).mean())
    return error, time.process_time() - started


def report(group, arguments):
    effort = arguments.effort or EFFORTS[group]
    learners = {"search": partial(searched, effort, arguments.without), **PEERS}
    chosen = problems_of(group, arguments.folder, arguments.half)
    chosen = {name: load for name, load in chosen.items() if any(part in name for part in arguments.only)}
    print(f"\n## {group}: {len(chosen)} problems of the {arguments.half} half, effort={effort}\n")
    print(f"| Problem | {' | '.join(arguments.learners)} |")
    file = arguments.peer_results
    kept = json.loads(file.read_text()) if file and file.exists() else {}
    results = {learner: [] for learner in arguments.learners}
    for name, load in chosen.items():
        split = load()
        for learner, runs in results.items():
            key = f"{learner} | {group} | {name}"
            runs.append(kept.get(key) or measure(learners[learner], split))
            if file and learner in PEERS:
                kept[key] = runs[-1]
                file.write_text(json.dumps(kept))
        errors = [runs[-1][0] for runs in results.values()]
        print(f"| {name} | {' | '.join('stopped' if e is None else f'{e:.3f}' for e in errors)} |", flush=True)
    for learner, runs in results.items():
        if errors := [error for error, _ in runs if error is not None]:
            longest = f", longest fit {max(seconds for _, seconds in runs):.1f} s" if learner == "search" else ""
            print(f"{learner}: mean error {mean(errors):.4f} on the {len(errors)} that it finished{longest}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", default=list(EFFORTS), help=f"any of {', '.join(EFFORTS)}")
    parser.add_argument("--folder", type=Path, default=Path("benchmarks"), help="holds mlregtest/ and stamina/")
    parser.add_argument("--half", choices=problems.HALVES, default="reporting")
    parser.add_argument("--learners", nargs="+", choices=["search", *PEERS], default=["search", *PEERS])
    parser.add_argument("--only", nargs="+", default=[""], help="keep the problems whose names contain one of these")
    parser.add_argument("--effort", type=float, help="in place of each group's own")
    parser.add_argument("--without", nargs="+", choices=team.SHARES, default=[], help="searches to leave out")
    parser.add_argument("--peer-results", type=Path, help="a JSON file that keeps the peers' results between runs")
    arguments = parser.parse_args()
    if not set(arguments.groups) <= set(EFFORTS):
        parser.error(f"the groups are {', '.join(EFFORTS)}")
    for group in {"mlregtest", "stamina"} & set(arguments.groups):
        if not (arguments.folder / group).is_dir():
            parser.error(f"{arguments.folder / group} is missing. docs/search.md says where its files come from")
    with threadpool_limits(1):
        if "search" in arguments.learners:  # Compiling is not timed.
            SearchedDFAClassifier(0.05).fit(["", "0", "01", "0110"], [0, 1, 0, 1])
        for group in arguments.groups:
            report(group, arguments)


if __name__ == "__main__":
    main()
