"""The `wxb` command."""

import sys
from pathlib import Path


def main() -> int:
    # Once installed, `core` and `playground` lie inside `wxb`. `streamlit run` does the same.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from playground.cli.command import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
