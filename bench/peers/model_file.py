"""The network in an Outscope model file, as docs/model-file.md describes it."""

import json
from dataclasses import dataclass

import numpy as np
from safetensors import safe_open


@dataclass
class Network:
    shape: dict
    weights: dict[str, np.ndarray]
    """In float32. A cosine head's rows have their scale as their length."""


def read_network(path: str) -> Network:
    with safe_open(path, "numpy") as file:
        shape = json.loads(file.metadata()["model"])["shape"]
        weights = file.get_tensors()
    for name, values in list(weights.items()):
        if values.dtype == np.int8:
            weights[name] = values * weights[f"{name}.scales"].reshape(*values.shape[:-1], 1)
    if "cosineScale" in shape:
        head = weights["head.weight"]
        weights["head.weight"] = shape["cosineScale"] * head / np.linalg.norm(head, axis=1)[:, None]
    return Network(shape, weights)
