"""The program that `peers.run_peer` starts: one AALpy run, from JSON on stdin to JSON on stdout.

It is run by its path and imports nothing of RegKern, so that it starts in a tenth of a second.
"""

import faulthandler
import json
import os
import sys
import time
from contextlib import suppress
from typing import Any

OUT_OF_MEMORY = 3  # An exit status. Building a reply could itself need memory.


def _restrain(seconds: float, memory: int) -> None:
    """Give way to other processes, and stay within `seconds` and `memory` even if the parent is gone."""
    faulthandler.dump_traceback_later(seconds, exit=True)  # A watchdog that needs no help from the interpreter.
    sys.setrecursionlimit(1_000_000)  # A prefix tree is as deep as its longest word.
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # The system has a lower limit already, or allows none.
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def _learn(name: str, words: list[list[int]], labels: list[bool], n_symbols: int) -> dict[str, Any]:
    """Run the peer. Its result is partial, and a rejecting sink completes it, as the algorithms intend."""
    from aalpy.learning_algs import run_EDSM, run_RPNI

    data = [(tuple(word), label) for word, label in zip(words, labels, strict=True)]
    started = time.process_time()
    model = {"RPNI": run_RPNI, "EDSM": run_EDSM}[name](data, "dfa", print_info=False)
    seconds = time.process_time() - started

    states = [model.initial_state] + [state for state in model.states if state is not model.initial_state]
    number = {id(state): i for i, state in enumerate(states)}
    sink = len(states)
    rows = [[number.get(id(state.transitions.get(code)), sink) for code in range(n_symbols)] for state in states]
    return {
        "transitions": [*rows, [sink] * n_symbols],
        "accepting": [bool(state.is_accepting) for state in states] + [False],
        "seconds": seconds,
    }


if __name__ == "__main__":
    _restrain(float(sys.argv[1]), int(sys.argv[2]))
    try:
        json.dump(_learn(**json.load(sys.stdin)), sys.stdout)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
