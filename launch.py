"""The `regkern` command, which runs from any folder."""

import sys
from pathlib import Path


def main() -> None:
    # Installed, `commands` and `pages` lie beside this file inside a package, where Python would not look for them.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from commands.dispatch import dispatch

    sys.exit(dispatch(sys.argv[1:]))


if __name__ == "__main__":
    main()
