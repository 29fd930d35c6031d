"""Classifiers over sentence embeddings of unit length."""

import numpy as np
from learner import OUT_OF_SCOPE, Reading, likeliest, reading
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier


class Logistic:
    def __init__(self, vectors: np.ndarray, labels: list[int], c: float) -> None:
        self.model = LogisticRegression(C=c, max_iter=1000).fit(vectors, labels)
        self.bytes = self.model.coef_.nbytes

    def read(self, vectors: np.ndarray) -> list[Reading]:
        return [likeliest(self.model.classes_, row) for row in self.model.predict_proba(vectors)]


class Neighbours:
    """`voters` in-scope rows choose the intent; the score is the distance to the nearest."""

    def __init__(self, vectors: np.ndarray, labels: list[int], voters: int) -> None:
        in_scope = np.array(labels) != OUT_OF_SCOPE
        self.model = KNeighborsClassifier(voters, weights="distance", metric="cosine")
        self.model.fit(vectors[in_scope], np.array(labels)[in_scope])
        self.bytes = vectors[in_scope].nbytes

    def read(self, vectors: np.ndarray) -> list[Reading]:
        distances, _ = self.model.kneighbors(vectors, 1)
        return [
            reading(self.model.classes_[votes.argmax()], votes.max(), near[0])
            for votes, near in zip(self.model.predict_proba(vectors), distances, strict=True)
        ]
