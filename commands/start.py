"""`regkern` with no command: start the app, passing Streamlit's options on."""

from collections.abc import Mapping
from pathlib import Path

import click

from commands import lesson, room
from commands.parsing import Parser
from pages.ui.server import adapter
from regkern_core import __version__
from regkern_core.errors import quoted

APP = Path(__file__).parents[1] / "app.py"

# Each of these modules adds options of our own, with `add_options(parser)`.
# Its `prepare(options)` acts on them before the server starts, and returns any further options for Streamlit.
OPTIONS = [room, lesson]


def streamlit_arguments(arguments: list[str], commands: Mapping[str, str]) -> list[str]:
    """What to say to `streamlit`. `commands` are those that the help lists."""
    parser = Parser(
        "regkern",
        "Start RegKern. Other options go to `streamlit run`, such as --server.port 8600.",
        "commands:\n" + "\n".join(f"  regkern {name:<8} {summary}" for name, summary in commands.items()),
    )
    parser.add_argument("--version", action="version", version=f"regkern {__version__}")
    for module in OPTIONS:
        module.add_options(parser)
    options, for_streamlit = parser.parse_known_args(arguments)

    # Streamlit would hand a stray word to the app, which reads none. Only it knows which words are an option's value.
    try:
        stray = adapter.words_for_the_script([str(APP), *for_streamlit])
    except click.UsageError as error:
        parser.error(error.format_message())
    if stray and stray[0] in commands:
        parser.error(f"The command must come first, as in `regkern {stray[0]} …`")
    if stray:
        parser.error(f"{quoted(stray[0])} is no command. Use {', '.join(commands)}, or none to start the app")

    ours = [option for module in OPTIONS for option in module.prepare(options)]
    return ["run", str(APP), *ours, *for_streamlit]


def run(arguments: list[str], commands: Mapping[str, str]) -> None:
    adapter.run_command(streamlit_arguments(arguments, commands))
