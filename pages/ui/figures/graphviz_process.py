"""Graphviz, in a process of its own. Run as a script, this file is that process.

Graphviz keeps Python's interpreter to itself while it works. In the server, that would hold up every other visitor.
"""

import atexit
import json
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

_one_at_a_time = threading.Lock()


@cache
def _process() -> subprocess.Popen[bytes]:
    # With -P, the other files of this folder cannot be mistaken for modules of the same name.
    return subprocess.Popen([sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@atexit.register
def _end() -> None:
    """End the process, if there is one. The next layout starts another."""
    if _process.cache_info().currsize:
        with suppress(OSError), _process() as process:
            process.kill()
        _process.cache_clear()


def plain_layout(source: str) -> str:
    """Lay out a graph that is written in DOT, and return Graphviz's "plain" output."""
    with _one_at_a_time:
        if _process().poll() is not None:
            _end()
        process = _process()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(_as_line(source))
            process.stdin.flush()
            return str(json.loads(process.stdout.readline()))
        except BaseException:
            _end()  # Or its late answer would be taken for that to the next graph.
            raise


def _as_line(text: str) -> bytes:
    return json.dumps(text).encode() + b"\n"


def _answer_each_line() -> None:
    import pygraphviz

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server. This process ends when its input does.
    for line in sys.stdin.buffer:
        graph = pygraphviz.AGraph(string=json.loads(line))
        sys.stdout.buffer.write(_as_line(graph.draw(format="plain", prog="dot").decode()))
        sys.stdout.buffer.flush()
        graph.close()


if __name__ == "__main__":
    _answer_each_line()
