"""Writes metrics.json: scikit-learn's metrics on seeded synthetic decisions and scores."""

import json
from pathlib import Path

import numpy as np
from sklearn import metrics


def case(seed, rows, intents, decimals):
    """Rounding the scores to few decimals makes ties."""
    random = np.random.default_rng(seed)
    # The last intent never occurs, and the one before it only as a decision.
    labels = random.integers(-1, intents - 2, rows)
    guesses = random.integers(-1, intents - 1, rows)
    decisions = np.where(random.random(rows) < 0.6, labels, guesses)
    outside, rejected = labels < 0, decisions < 0
    scores = (random.normal(size=rows) + 1.5 * outside).round(decimals)
    seen = np.setdiff1d(np.union1d(labels, decisions), [-1])
    false_rates, true_rates, _ = metrics.roc_curve(outside, scores, drop_intermediate=False)
    return {
        "intents": intents,
        "labels": labels,
        "decisions": decisions,
        "scores": scores,
        "counts": metrics.confusion_matrix(labels, decisions, labels=np.arange(-1, intents)),
        "auroc": metrics.roc_auc_score(outside, scores),
        "fpr95": false_rates[np.argmax(true_rates >= 0.95)],
        "figures": {
            "accuracy": metrics.accuracy_score(labels, decisions),
            "inScopeAccuracy": metrics.accuracy_score(labels[~outside], decisions[~outside]),
            "inScopeF1": metrics.f1_score(labels, decisions, labels=seen, average="macro"),
            "macroF1": metrics.f1_score(labels, decisions, average="macro"),
            "outOfScopeRecall": metrics.recall_score(outside, rejected),
            "outOfScopePrecision": metrics.precision_score(outside, rejected),
            "outOfScopeF1": metrics.f1_score(outside, rejected),
            "mcc": metrics.matthews_corrcoef(labels, decisions),
        },
    }


if __name__ == "__main__":
    cases = [case(1, 200, 6, 4), case(2, 120, 3, 0), case(3, 150, 12, 1)]
    text = json.dumps(cases, separators=(",", ":"), default=lambda array: array.tolist())
    Path(__file__).with_suffix(".json").write_text(text + "\n")
