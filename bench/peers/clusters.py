"""scikit-learn's k-means and HDBSCAN, for bench/review/topics.ts."""

import numpy as np
from protocol import serve
from sklearn.cluster import HDBSCAN, KMeans


def groups_of(labels: np.ndarray) -> list[list[int]]:
    return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels) if label >= 0]


def cluster(features: list[list[float]], count: int, seed: int) -> dict[str, list[list[int]]]:
    points = np.asarray(features)
    return {
        "k_means": groups_of(KMeans(count, n_init=10, random_state=seed).fit_predict(points)),
        "hdbscan": groups_of(HDBSCAN(min_cluster_size=5, copy=True).fit_predict(points)),
    }


if __name__ == "__main__":
    serve(cluster)
