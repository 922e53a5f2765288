"""A real engine for the stage's tests: a request on each line in, and a reply on each line out."""

import sys

from wxb.playground.jobs import Scheduler
from wxb.playground.page.visit import Visit

visits = {}
for line in sys.stdin.buffer:
    name, _, request = line.decode().strip().partition(" ")
    visits[name] = visits.get(name) or Visit(Scheduler())
    sys.stdout.buffer.write(visits[name].answer(request) + b"\n")
    sys.stdout.flush()
