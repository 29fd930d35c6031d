"""Writes intervals.json: SciPy's intervals and exact test; scikit-learn's figures by intent."""

import json
from pathlib import Path

import numpy as np
from scipy import stats
from sklearn import metrics


def wilson(part, whole):
    return list(stats.binomtest(int(part), int(whole)).proportion_ci(method="wilson"))


def ranked_figures(labels, decisions, scores):
    outside = labels < 0
    false_rates, true_rates, _ = metrics.roc_curve(outside, scores, drop_intermediate=False)
    intents = np.setdiff1d(np.union1d(labels, decisions), [-1])
    return {
        "inScopeF1": metrics.f1_score(labels, decisions, labels=intents, average="macro"),
        "macroF1": metrics.f1_score(labels, decisions, average="macro"),
        "mcc": metrics.matthews_corrcoef(labels, decisions),
        "auroc": metrics.roc_auc_score(outside, scores),
        "fpr95": false_rates[np.argmax(true_rates >= 0.95)],
    }


def first_case():
    """Of the first case in metrics.json."""
    case = json.loads(Path(__file__).with_name("metrics.json").read_text())[0]
    labels, decisions, scores = (np.array(case[name]) for name in ("labels", "decisions", "scores"))
    outside, rejected, right = labels < 0, decisions < 0, labels == decisions

    def resampled(inside_rows, outside_rows):
        rows = np.concatenate([inside_rows, outside_rows]).astype(int)
        return list(ranked_figures(labels[rows], decisions[rows], scores[rows]).values())

    strata = (np.flatnonzero(~outside), np.flatnonzero(outside))
    found = stats.bootstrap(
        strata, resampled, n_resamples=3000, vectorized=False, method="percentile", rng=1
    )
    figures = ranked_figures(labels, decisions, scores)
    bias = found.bootstrap_distribution.mean(axis=1) - list(figures.values())
    low, high = found.confidence_interval
    ends = np.transpose([low - np.maximum(bias, 2 * bias), high - np.minimum(bias, 2 * bias)])
    caught = (outside & rejected).sum()
    precision, recall, f1, rows = metrics.precision_recall_fscore_support(
        labels, decisions, labels=np.arange(case["intents"]), zero_division=np.nan
    )
    return {
        "shares": {
            "inScopeAccuracy": wilson(right[~outside].sum(), (~outside).sum()),
            "outOfScopeRecall": wilson(caught, outside.sum()),
            "outOfScopePrecision": wilson(caught, rejected.sum()),
            "outOfScopeF1": [2 * j / (1 + j) for j in wilson(caught, (outside | rejected).sum())],
            "accuracy": wilson(right.sum(), len(right)),
        },
        "bootstrap": dict(zip(figures, ends.tolist(), strict=True)),
        "intents": [
            [None if np.isnan(value) else float(value) for value in intent]
            for intent in zip(rows, precision, recall, f1, strict=True)
        ],
    }


if __name__ == "__main__":
    shares = [(0, 5), (5, 5), (1, 1), (3, 8), (81, 263), (4499, 4500)]
    splits = [(0, 1), (0, 6), (3, 3), (12, 4), (140, 175), (20000, 20500)]
    result = {
        "wilson": [[part, whole, wilson(part, whole)] for part, whole in shares],
        "mcNemar": [[*split, stats.binomtest(split[0], sum(split)).pvalue] for split in splits],
        **first_case(),
    }
    Path(__file__).with_suffix(".json").write_text(json.dumps(result, separators=(",", ":")) + "\n")
