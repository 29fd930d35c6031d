"""A frozen sentence encoder under logistic regression or nearest neighbours."""

import os
import sqlite3
from functools import cache
from pathlib import Path

import numpy as np
from embedding import bytes_of, embed
from heads import Logistic, Neighbours
from learner import Reading, Seconds, stopwatch
from protocol import serve
from sentence_transformers import SentenceTransformer


@cache
def load(name: str) -> SentenceTransformer:
    return SentenceTransformer(name, device="cpu")


class Frozen:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.store = sqlite3.connect(folder / "embeddings.sqlite", timeout=60)
        self.store.execute(
            "CREATE TABLE IF NOT EXISTS vectors (encoder, text, vector, UNIQUE (encoder, text))"
        )

    def stored(self, text: str) -> tuple[bytes] | None:
        query = "SELECT vector FROM vectors WHERE encoder = ? AND text = ?"
        return self.store.execute(query, (self.encoder, text)).fetchone()

    def vectors(self, texts: list[str]) -> np.ndarray:
        """Each distinct text is embedded once, for all tasks, seeds and runs."""
        if new := [text for text in dict.fromkeys(texts) if not self.stored(text)]:
            embedded = zip(new, embed(load(self.encoder), new), strict=True)
            with self.store:
                self.store.executemany(
                    "INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)",
                    ((self.encoder, text, vector.tobytes()) for text, vector in embedded),
                )
        return np.stack([np.frombuffer(self.stored(text)[0], np.float32) for text in texts])

    def fit(self, texts: list[str], labels: list[int], settings: dict, **_: object) -> Seconds:
        self.encoder = settings.pop("encoder")
        vectors = self.vectors(texts)
        with stopwatch() as seconds:
            self.head = (Logistic if "c" in settings else Neighbours)(vectors, labels, **settings)
        return seconds

    def read(self, texts: list[str]) -> list[Reading]:
        return self.head.read(self.vectors(texts))

    def size(self) -> int:
        return bytes_of(load(self.encoder)) + self.head.bytes


if __name__ == "__main__":
    frozen = Frozen(Path(os.environ["PEER_CACHE"]))
    serve(frozen.fit, frozen.read, frozen.size)
