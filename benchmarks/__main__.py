"""`make bench`, or `make bench ARGS="verdicts startup"` for some sections only."""

import os
import platform
import sys
from importlib import import_module

SECTIONS = [
    "verdicts",
    "stages",
    "throughput",
    "bank",
    "first_visit",
    "libraries",
    "locating",
    "startup",
    "growth",
    "pages",
    "classroom",
    "folders",
    "marks",
    "deadline",
    "cluster",
]

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in sys.argv[1:] or SECTIONS:
    section = import_module(f"benchmarks.{name}")
    print(f"\n{name}: {section.__doc__}")
    section.main()
