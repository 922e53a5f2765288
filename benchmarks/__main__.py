"""Runs every benchmark, in about 40 minutes, and fails if a target is missed."""

import sys

from . import arrival, crowd, drag, explore, fits, hosted, models, room, static, teaching
from .common import Results

results = Results()
fits.run(results, drag.run(results))
models.run(results)
explore.run(results)
hosted.run(results)
static.run(results)
room.run(results)
crowd.run(results)
crowd.fairness(results)
crowd.memory_use(results)
arrival.first_picture(results)
arrival.files(results)
teaching.decks(results)
teaching.checking(results)
sys.exit(f"Missed: {'; '.join(results.missed)}" if results.missed else 0)
