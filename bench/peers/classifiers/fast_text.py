"""fastText's supervised classifier, with word and character n-grams."""

import math
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import fasttext
import numpy as np
from learner import Reading, Seconds, likeliest, stopwatch
from protocol import serve

PREFIX = "__label__"
# The default of two million is for far larger corpora.
BUCKETS = 200_000


def tokens(text: str) -> str:
    """fastText splits at spaces alone; this is the preparation that its tutorial advises."""
    return " ".join(re.findall(r"\w+|[^\w\s]", text.lower()))


class FastText:
    def fit(
        self, texts: list[str], labels: list[int], seed: int, settings: dict, **_: object
    ) -> Seconds:
        rows = zip(texts, labels, strict=True)
        lines = [f"{PREFIX}{label} {tokens(text)}\n" for text, label in rows]
        # It reads the file in order, and these files are sorted by intent.
        random.Random(seed).shuffle(lines)
        epochs = math.ceil(settings.pop("updates") / len(lines))
        with TemporaryDirectory() as folder, stopwatch() as seconds:
            path = Path(folder, "train.txt")
            path.write_text("".join(lines), encoding="utf-8")
            self.model = fasttext.train_supervised(
                str(path), epoch=epochs, bucket=BUCKETS, seed=seed, thread=1, verbose=0, **settings
            )
        return seconds

    def read_one(self, text: str) -> Reading:
        # The wrapper's own `predict` does not work with NumPy 2.
        best = self.model.f.predict(f"{tokens(text)}\n", 2, 0, "strict")
        classes = [int(label.removeprefix(PREFIX)) for _, label in best]
        return likeliest(np.array(classes), np.array([probability for probability, _ in best]))

    def read(self, texts: list[str]) -> list[Reading]:
        return [self.read_one(text) for text in texts]

    def size(self) -> int:
        return self.model.get_input_matrix().nbytes + self.model.get_output_matrix().nbytes


if __name__ == "__main__":
    classifier = FastText()
    serve(classifier.fit, classifier.read, classifier.size)
