"""A program that runs one reader, within a limit of memory, and prints what it found as JSON."""

import json
import runpy
import sys

MAX_MEMORY = 300 * 2**20

if __name__ == "__main__":
    if sys.platform == "linux":  # hosted servers run Linux
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    read = runpy.run_path(sys.argv[1])["read"]
    print(json.dumps(read(sys.stdin.buffer.read(), **json.loads(sys.argv[2])), default=str))
