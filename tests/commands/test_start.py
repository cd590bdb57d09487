"""`regkern` with no command, and the script that installs it."""

import runpy
import shutil
import sys
import venv
from pathlib import Path

import pytest


def test_streamlits_options_are_passed_on_and_only_room_opens_the_server_up(regkern):
    assert regkern("").started == [[]]
    assert regkern("--server.port 8600").started == [["--server.port", "8600"]]
    assert "--server.address=127.0.0.2" in regkern("--room 127.0.0.2").started[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lern t.txt", "'lern' is no command"),
        ("--server.port 8600 t.txt", "'t.txt' is no command"),
        ("--server.port=8600 learn t.txt", "must come first"),
        ("--server.prot 8600", "--server.prot"),
        ("--server.port many", "many"),
        ("--room 0.0.0.0", "--room"),
    ],
)
def test_an_unknown_word_starts_nothing(regkern, line, message):
    result = regkern(line)
    assert result.status != 0
    assert not result.started
    assert message in result.err
    assert result.err.count("\n") == 1


def test_the_help_lists_the_commands(regkern):
    assert "regkern learn" in regkern("--help").out
    assert "--test FILE" in regkern("learn --help").out


def test_an_interrupted_installation_ends_quietly(tmp_path, monkeypatch, capsys):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    script = shutil.copy(Path(__file__).parents[2] / "run.py", tmp_path)
    monkeypatch.setattr(venv, "create", interrupt)
    monkeypatch.setattr(sys, "argv", ["run.py"])
    with pytest.raises(SystemExit, match="130"):
        runpy.run_path(script, run_name="__main__")
    assert "again" in capsys.readouterr().err
