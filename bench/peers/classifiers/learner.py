"""What the classifiers share: the Python half of bench/quality/peers/python.ts."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

OUT_OF_SCOPE = -1

Reading = dict[str, float]
Seconds = dict[str, float]


@contextmanager
def stopwatch() -> Iterator[Seconds]:
    """Gives a dictionary, and fills it with the time that the block took."""
    seconds: Seconds = {}
    wall, cpu = time.perf_counter(), time.process_time()
    yield seconds
    seconds.update(wall=time.perf_counter() - wall, cpu=time.process_time() - cpu)


def reading(candidate: int, confidence: float, score: float) -> Reading:
    return {"candidate": int(candidate), "confidence": float(confidence), "score": float(score)}


def likeliest(classes: np.ndarray, probabilities: np.ndarray) -> Reading:
    """Out of scope may be a class. It is never the candidate, but takes from its probability."""
    best = np.where(classes == OUT_OF_SCOPE, -1, probabilities).argmax()
    return reading(classes[best], probabilities[best], 1 - float(probabilities[best]))
