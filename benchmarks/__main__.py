"""`python -m benchmarks [PART ...]` prints one table for each part, and exits with 1 on a miss."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from threadpoolctl import threadpool_limits

PARTS = ["training", "interfaces", "sweeps", "tables", "defaults", "page", "classroom"]


def main() -> int:
    missed = 0
    for part in sys.argv[1:] or PARTS:
        module = import_module(f"benchmarks.{part}")
        print(f"\n## {part}\n\n| Measure | Result | Target |\n|---|---|---|")
        with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
            for figure in module.measure(Path(folder)):
                print(figure, flush=True)
                missed += figure.missed
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
