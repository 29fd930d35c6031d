import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from sklearn.preprocessing import normalize

BATCH_SIZE = 64


def embed(encoder: SentenceTransformer, texts: list[str]) -> np.ndarray:
    """Unit vectors, with products in bfloat16. Texts are batched by token count."""
    lengths = [len(tokens) for tokens in encoder.tokenizer(texts)["input_ids"]]
    order = np.argsort(lengths, kind="stable")
    vectors = np.empty((len(texts), encoder.get_embedding_dimension()), np.float32)
    with torch.autocast("cpu", torch.bfloat16):
        for start in range(0, len(texts), BATCH_SIZE):
            rows = order[start : start + BATCH_SIZE]
            batch = [texts[row] for row in rows]
            vectors[rows] = encoder.encode(batch, batch_size=BATCH_SIZE, show_progress_bar=False)
    return normalize(vectors)


def bytes_of(encoder: SentenceTransformer) -> int:
    return sum(weights.nbytes for weights in encoder.parameters())
