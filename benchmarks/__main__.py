"""Runs every benchmark, in about 45 minutes, and fails if a target is missed."""

import sys
import traceback

from . import arrival, crowd, drag, explore, fits, hosted, models, room, static, teaching
from .common import Results

results = Results()
fits.run(results, drag.run(results))
for module in (models, explore, hosted, static, room, crowd, arrival, teaching):
    try:
        module.run(results)
    except Exception:  # the others' figures are still worth having
        traceback.print_exc()
        results.missed.append(f"{module.__name__} did not finish")
sys.exit(f"Missed: {'; '.join(results.missed)}" if results.missed else 0)
