"""GDA and LOF in scikit-learn, in several forms, for the speed benchmark to check and time."""

import time
from collections.abc import Callable

import numpy as np
import sklearn
from protocol import serve
from scipy.linalg import cholesky
from sklearn.covariance import LedoitWolf
from sklearn.metrics import euclidean_distances, pairwise_distances_argmin_min
from sklearn.neighbors import LocalOutlierFactor

Scorer = Callable[[np.ndarray], np.ndarray]

# Checking its input is most of what a call on one row would cost.
sklearn.set_config(assume_finite=True, skip_parameter_validation=True)

forms: dict[str, dict[str, Scorer]] = {}
queries = np.empty(0)


def unit(rows: np.ndarray) -> np.ndarray:
    """As the `gda` score does by default. Quicker than scikit-learn's `normalize`."""
    return rows / np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]


def gda_forms(features: np.ndarray, labels: np.ndarray) -> dict[str, Scorer]:
    """Whitening once is far quicker than calling `mahalanobis` for each class."""
    features = unit(features.astype(np.float64))
    means = np.stack([features[labels == k].mean(axis=0) for k in range(labels.max() + 1)])
    fitted = LedoitWolf(assume_centered=True).fit(features - means[labels])
    exact = cholesky(fitted.precision_, lower=True)

    def forms_in(dtype: type) -> dict[str, Scorer]:
        whitening, points = exact.astype(dtype), (means @ exact).astype(dtype)
        squares = np.square(points).sum(axis=1)

        def distances(rows: np.ndarray) -> np.ndarray:
            found = euclidean_distances(
                unit(rows) @ whitening, points, Y_norm_squared=squares, squared=True
            )
            return np.sqrt(found.min(axis=1))

        def argmin_min(rows: np.ndarray) -> np.ndarray:
            return pairwise_distances_argmin_min(unit(rows) @ whitening, points)[1]

        return {f"{form.__name__}, {dtype.__name__}": form for form in (distances, argmin_min)}

    return forms_in(np.float32) | forms_in(np.float64)


def lof_form(features: np.ndarray, dtype: type) -> Scorer:
    """Brute force, which is what scikit-learn itself picks at this many dimensions."""
    fitted = LocalOutlierFactor(n_neighbors=20, novelty=True, algorithm="brute")
    fitted.fit(features.astype(dtype))
    return lambda rows: -fitted.score_samples(rows.astype(dtype, copy=False))


def fit(folder: str, dimensions: int) -> dict[str, dict[str, list[float]]]:
    """Fits every form on the folder's raw arrays, and returns its scores for the queries."""
    global queries
    features = np.fromfile(f"{folder}/features", np.float32).reshape(-1, dimensions)
    queries = np.fromfile(f"{folder}/queries", np.float32).reshape(-1, dimensions)
    forms["gda"] = gda_forms(features, np.fromfile(f"{folder}/labels", np.int32))
    forms["lof"] = {
        f"brute, {dtype.__name__}": lof_form(features, dtype) for dtype in (np.float32, np.float64)
    }
    return {
        score: {name: form(queries).tolist() for name, form in named.items()}
        for score, named in forms.items()
    }


def seconds_a_row(score: str, form: str, single: bool, rows: int, least_seconds: float) -> float:
    """After a pass that warms the caches, times whole passes until `least_seconds` have gone."""
    scorer = forms[score][form]
    calls = [queries[row : row + 1] for row in range(rows)] if single else [queries[:rows]]
    for call in calls:
        scorer(call)
    started, passes = time.perf_counter(), 0
    while (seconds := time.perf_counter() - started) < least_seconds:
        for call in calls:
            scorer(call)
        passes += 1
    return seconds / (passes * rows)


if __name__ == "__main__":
    serve(fit, seconds_a_row)
