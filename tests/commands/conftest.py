from types import SimpleNamespace

import pytest
from streamlit.web import cli

from commands.dispatch import dispatch


@pytest.fixture
def regkern(tmp_path, monkeypatch, capsys):
    """`regkern("learn a.csv")` runs the command in an empty folder. No server starts: `.started` has its options."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        started = []
        monkeypatch.setattr(cli, "main", lambda arguments, prog_name: started.append(arguments[2:]))
        try:
            status = dispatch(line.split())
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, started=started)

    return run
