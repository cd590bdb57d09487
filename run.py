"""Set RegKern up in .venv, then start it (`python run.py`) or test it (`python run.py test`).

It needs nothing but Python. Further arguments go to the `regkern` command or to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(name: str) -> None:
    """Install a requirements file, unless it is unchanged since it was last installed."""
    wanted = (ROOT / name).read_bytes()
    record = VENV / name
    if not (record.exists() and record.read_bytes() == wanted):
        print(f"Installing {name} into {VENV}. This happens once.", flush=True)
        # pip's complaints are held back until it has failed, since on Ctrl+C they may be a traceback.
        pip = subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "-r", ROOT / name], stderr=subprocess.PIPE)
        if pip.returncode:
            sys.stderr.buffer.write(pip.stderr)
            sys.exit("The installation failed; pip's message is above.")
        record.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit("RegKern needs Python 3.11 or newer.")
    if not (VENV / "requirements.txt").exists():
        venv.create(VENV, with_pip=True)
    install("requirements.txt")
    command = [str(PYTHON), str(ROOT / "launch.py"), *arguments]
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to carry on.", file=sys.stderr)
        sys.exit(130)  # The status that shells give for Ctrl+C.
