"""Writes t_test.json: SciPy's paired t-test on seeded synthetic samples."""

import json
from pathlib import Path

import numpy as np
from scipy import stats


def case(seed, pairs, shift):
    random = np.random.default_rng(seed)
    right = random.normal(70, 3, pairs).round(2)
    left = (right + random.normal(shift, 1, pairs)).round(2)
    return {
        "left": left.tolist(),
        "right": right.tolist(),
        "mean": np.mean(left - right),
        "deviation": np.std(left - right, ddof=1),
        "p": stats.ttest_rel(left, right).pvalue,
    }


if __name__ == "__main__":
    cases = [case(1, 2, 3), case(2, 3, 4), case(3, 3, 0), case(4, 5, -2), case(5, 10, 6)]
    Path(__file__).with_suffix(".json").write_text(json.dumps(cases, separators=(",", ":")) + "\n")
