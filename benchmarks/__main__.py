import argparse
import tempfile
from pathlib import Path

from benchmarks import cases

CASES = {
    "two-stage": cases.two_stage_recipe,
    "grid": cases.grid_evidence,
    "default": cases.default_studies,
    "sizes": cases.sizes,
    "hierarchical": cases.hierarchical_sampling,
    "coverage": cases.interval_coverage,
}

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("cases", nargs="*", choices=[[], *CASES], help="default: all")
parser.add_argument("--mirror", type=lambda path: Path(path).resolve(), help="a mirror of the data")
options = parser.parse_args()

rows = [("Work", "Target", "Measured", "Outside the numerical work"), ("---",) * 4]
for name in options.cases or CASES:
    print(f"Running {name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        rows += CASES[name](Path(folder), options.mirror)
print("", *(f"| {' | '.join(row)} |" for row in rows), sep="\n")
