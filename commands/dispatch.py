"""Which command the first word asks for, and how a command ends when its input is bad."""

import sys
from importlib import import_module

from commands.parsing import Parser

# To add a command, add a row and a module of that name with `add_options(parser)` and `run(options)`.
# The module's docstring is its help. A module is imported only when its command is run.
COMMANDS = {
    "learn": "learn an automaton from a file of labelled strings",
    "export": "write a lesson or a link as one web page",
}

_BAD_INPUT = 1
_INTERRUPTED = 130  # The status that shells give for Ctrl+C.


def dispatch(arguments: list[str]) -> int:
    """Run what `arguments` ask for, and return the exit status. With no command, start the app."""
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        print("\nregkern: Stopped.", file=sys.stderr)
        return _INTERRUPTED


def _run(arguments: list[str]) -> int:
    from regkern_core import InputError  # Not at the top: it takes a moment, in which Ctrl+C may come.

    try:
        if arguments and arguments[0] in COMMANDS:
            command = import_module(f"commands.{arguments[0]}")
            parser = Parser(f"regkern {arguments[0]}", command.__doc__)
            command.add_options(parser)
            command.run(parser.parse_args(arguments[1:]))
        else:
            import_module("commands.start").run(arguments, COMMANDS)
    except InputError as error:
        print("regkern:", *str(error).splitlines(), file=sys.stderr)
        return _BAD_INPUT
    return 0
