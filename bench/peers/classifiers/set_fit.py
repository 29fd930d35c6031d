"""SetFit: its own contrastive stage, stopped at a number of steps, then logistic regression."""

import random
from tempfile import TemporaryDirectory

import numpy as np
import torch
from datasets import Dataset
from embedding import bytes_of, embed
from heads import Logistic
from learner import OUT_OF_SCOPE, Reading, Seconds, stopwatch
from protocol import serve
from setfit import SetFitModel, Trainer, TrainingArguments
from transformers import ProgressCallback

# The library lists every pair of rows before it draws any, which takes gigabytes beyond this.
MOST_PAIRED_ROWS = 4000


def fine_tuned(rows: list[tuple[str, int]], seed: int, settings: dict) -> SetFitModel:
    # Out-of-scope rows are not alike, so they make no positive pairs.
    in_scope = [row for row in rows if row[1] != OUT_OF_SCOPE]
    paired = random.Random(seed).sample(in_scope, min(len(in_scope), MOST_PAIRED_ROWS))
    texts, labels = (list(column) for column in zip(*paired, strict=True))
    model = SetFitModel.from_pretrained(settings["encoder"], device="cpu")
    # The token table is half of the weights, and a short run barely moves it.
    model.model_body[0].auto_model.get_input_embeddings().requires_grad_(False)
    with TemporaryDirectory() as folder:
        arguments = TrainingArguments(
            output_dir=folder,
            max_steps=settings["steps"],
            body_learning_rate=settings["rate"],
            seed=seed,
            save_strategy="no",
            logging_strategy="no",
            report_to="none",
            show_progress_bar=False,
        )
        trainer = Trainer(model, arguments, Dataset.from_dict({"text": texts, "label": labels}))
        trainer.remove_callback(ProgressCallback)
        # Autocast's cache would keep the first step's weights for as long as the block lasts.
        with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
            trainer.train_embeddings(texts, labels)
    return model


class SetFit:
    def vectors(self, texts: list[str]) -> np.ndarray:
        if new := [text for text in dict.fromkeys(texts) if text not in self.known]:
            self.known.update(zip(new, embed(self.body, new), strict=True))
        return np.stack([self.known[text] for text in texts])

    def fit(
        self, texts: list[str], labels: list[int], seed: int, is_refit: bool, settings: dict
    ) -> Seconds:
        with stopwatch() as seconds:
            if not is_refit:
                rows = list(zip(texts, labels, strict=True))
                self.body = fine_tuned(rows, seed, settings).model_body
                self.known: dict[str, np.ndarray] = {}
            self.head = Logistic(self.vectors(texts), labels, settings["c"])
        return seconds

    def read(self, texts: list[str]) -> list[Reading]:
        return self.head.read(self.vectors(texts))

    def size(self) -> int:
        return bytes_of(self.body) + self.head.bytes


if __name__ == "__main__":
    classifier = SetFit()
    serve(classifier.fit, classifier.read, classifier.size)
