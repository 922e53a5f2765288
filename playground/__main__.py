"""The `wxb` command, which in a checkout is `python -m playground`."""

import sys

from wxb.playground.cli.command import run


def main() -> int:
    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
