"""Writes losses.json: PyTorch's losses, gradients and Adam steps on a small BiLSTM, in float64.

The weights come from a formula that the test computes too, and each gradient is kept as its length
and three projections, so that the file stays small.
"""

import json
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

SHAPE = {"vocabulary": 11, "vectorSize": 5, "hiddenSize": 16, "layers": 2, "classes": 4}
TEXTS = [[1, 2, 3], [4], [5, 5, 5, 6, 1], [7, 8], [9, 2, 10, 3], [0, 6], [8, 1, 4, 4, 7, 2], [10]]
LABELS = [0, -1, 1, 0, 2, -1, 1, 0]
STEPS = 10


def pattern(length, seed):
    """Values in [-1, 1], from whole numbers alone, so that any language gets the same ones."""
    at = np.arange(length, dtype=np.int64)
    return torch.tensor((31 * at * at + (7919 + 101 * seed) * at + 977 * seed) % 8191 / 4095 - 1)


class Network(nn.Module):
    def __init__(self, shape, head_gain):
        super().__init__()
        size, layers = shape["hiddenSize"], shape["layers"]
        self.scale = shape.get("cosineScale")
        self.pools_max = shape.get("pooling") == "max"
        self.embedding = nn.Embedding(shape["vocabulary"], shape["vectorSize"])
        self.lstm = nn.LSTM(shape["vectorSize"], size, layers, bidirectional=True)
        self.head = nn.Linear(2 * size, shape["classes"], bias=self.scale is None)
        self.double()

        def both(name):
            return [getattr(self.lstm, name), getattr(self.lstm, f"{name}_reverse")]

        # Outscope's tensors, in its order; each is these parameters end to end.
        self.tensors = {"vectors": [self.embedding.weight]}
        for layer in range(layers):
            self.tensors[f"lstm.{layer}.input"] = both(f"weight_ih_l{layer}")
            self.tensors[f"lstm.{layer}.recurrent"] = both(f"weight_hh_l{layer}")
            self.tensors[f"lstm.{layer}.bias"] = both(f"bias_ih_l{layer}")
            for second_bias in both(f"bias_hh_l{layer}"):
                second_bias.requires_grad_(False).zero_()
        self.tensors["head.weight"] = [self.head.weight]
        if self.scale is None:
            self.tensors["head.bias"] = [self.head.bias]

        for place, (name, parts) in enumerate(self.tensors.items()):
            values = pattern(sum(part.numel() for part in parts), place)
            values *= head_gain if name == "head.weight" else 0.5
            nn.utils.vector_to_parameters(values.float().double(), parts)

    def forward(self, embedded):
        outputs, (states, _) = self.lstm(pack_sequence(embedded, enforce_sorted=False))
        features = torch.cat([states[-2], states[-1]], 1)
        if self.pools_max:
            features = torch.stack([text.amax(0) for text in unpack_sequence(outputs)])
        if self.scale is None:
            return features, self.head(features)
        cosines = functional.normalize(features) @ functional.normalize(self.head.weight).T
        return features, self.scale * cosines


def mean(terms, like):
    """Zero over no terms, with a gradient of zero."""
    return sum(terms) / len(terms) if terms else 0 * like.sum()


def energies(logits, temperature):
    return -temperature * torch.logsumexp(logits / temperature, 1)


def cross_entropy(logits, labels, margin):
    if len(labels) == 0:
        return mean([], logits)
    lowered = logits - margin * functional.one_hot(labels, logits.shape[1]).double()
    return functional.cross_entropy(lowered, labels)


def contrastive(features, labels, temperature):
    """Khosla et al. 2020, equation 2, averaged over the anchors that have a positive."""
    terms = []
    for anchor, label in enumerate(labels):
        others = [row for row in range(len(labels)) if row != anchor]
        positive = labels[others] == label
        if positive.any():
            cosines = functional.cosine_similarity(features[anchor][None], features[others])
            weights = torch.exp(cosines / temperature)
            terms.append(-torch.log(weights[positive] / weights.sum()).mean())
    return mean(terms, features)


def losses_of(network, all_labels, recipe):
    inside = all_labels >= 0
    labels = all_labels[inside]
    embedded = [network.embedding(torch.tensor(text)) for text in TEXTS]
    features, logits = network(embedded)
    views, view_labels = features[inside], labels
    if step := recipe.get("adversarialStep"):
        probe = cross_entropy(logits[inside], labels, 0)
        slopes = torch.autograd.grad(probe, embedded, retain_graph=True)
        moved = [x + step * functional.normalize(g) for x, g in zip(embedded, slopes, strict=True)]
        views, view_labels = torch.cat([views, network(moved)[0][inside]]), labels.repeat(2)

    def energy_margin(term):
        energy = energies(logits, term["temperature"])
        gaps = [e_in - e_out for e_in in energy[inside] for e_out in energy[~inside]]
        return mean([torch.relu(term["margin"] + gap) for gap in gaps], logits)

    def energy_bound(term):
        energy = energies(logits, term["temperature"])
        too_high = [torch.relu(e - term["inScopeBound"]) ** 2 for e in energy[inside]]
        too_low = [torch.relu(term["outOfScopeBound"] - e) ** 2 for e in energy[~inside]]
        return mean(too_high, logits) + mean(too_low, logits)

    def entropy(_):
        rows = logits[~inside]
        return -mean(
            [torch.distributions.Categorical(logits=row).entropy() for row in rows], logits
        )

    def scope(term):
        odds = term["boundary"] - energies(logits, 1)
        return mean([-torch.sigmoid(x).log() for x in odds[inside]], logits) + mean(
            [-(1 - torch.sigmoid(x)).log() for x in odds[~inside]], logits
        )

    formulas = {
        "crossEntropy": lambda term: cross_entropy(logits[inside], labels, term["margin"]),
        "energyMargin": energy_margin,
        "energyBound": energy_bound,
        "entropy": entropy,
        "scope": scope,
        "contrastive": lambda term: contrastive(views, view_labels, term["temperature"]),
    }
    return logits, {name: formulas[name](term) for name, term in recipe["losses"].items()}


def rounded(values):
    return [float(f"{value:.8g}") for value in values]


def summary(parts):
    gradient = torch.cat([part.grad.flatten() for part in parts])
    probes = [functional.normalize(pattern(len(gradient), seed), dim=0) for seed in (20, 21, 22)]
    return rounded([gradient.norm(), *(gradient @ probe for probe in probes)])


def case(losses, labels=LABELS, head_gain=2, steps=1, shape=None, **options):
    shape = SHAPE | (shape or {})
    recipe = {"losses": losses, "learningRate": 0.003, **options}
    network = Network(shape, head_gain)
    parameters = [part for parts in network.tensors.values() for part in parts]
    optimiser = torch.optim.Adam(
        parameters, recipe["learningRate"], weight_decay=recipe.get("weightDecay", 0)
    )
    result = {"shape": shape, "labels": labels, "headGain": head_gain, "recipe": recipe}
    for step in range(steps):
        optimiser.zero_grad()
        logits, terms = losses_of(network, torch.tensor(labels), recipe)
        sum(losses[name]["weight"] * term for name, term in terms.items()).backward()
        if step == 0:
            reached = {name: p for name, p in network.tensors.items() if p[0].grad is not None}
            result["logits"] = rounded(logits.detach().flatten()[:8])
            result["gradients"] = {name: summary(parts) for name, parts in reached.items()}
            result["steps"] = {name: [] for name in terms}
        for name, term in terms.items():
            result["steps"][name] += rounded([term.item()])
        if "gradientLimit" in recipe:
            nn.utils.clip_grad_norm_(parameters, recipe["gradientLimit"])
        optimiser.step()
    return result


CROSS_ENTROPY = {"crossEntropy": {"weight": 1, "margin": 0}}
# The energies start from -0.92 to -0.55, so these leave some hinges active and others not.
MARGIN = {"energyMargin": {"weight": 0.5, "margin": -0.15, "temperature": 0.8}}
BOUND = {
    "energyBound": {"weight": 3, "inScopeBound": -0.7, "outOfScopeBound": -0.88, "temperature": 0.8}
}
ENTROPY = {"entropy": {"weight": 2}}
CONTRAST = {"contrastive": {"weight": 1, "temperature": 0.1}}
ALL = CROSS_ENTROPY | MARGIN | BOUND | ENTROPY | CONTRAST
COSINE = {"crossEntropy": {"weight": 1, "margin": 30 * 0.35}}
NO_PAIR = [0, 1, 2, 3, -1, -1, -1, -1]

cases = {
    "cross-entropy": case(CROSS_ENTROPY, steps=STEPS),
    "weight decay and clipping": case(
        CROSS_ENTROPY, steps=STEPS, weightDecay=0.01, gradientLimit=0.25
    ),
    "the energy margin": case(MARGIN),
    "the energy bound": case(BOUND),
    "entropy": case(ENTROPY),
    "the scope loss": case({"scope": {"weight": 2, "boundary": -0.5}}, steps=STEPS),
    "max pooling": case(CROSS_ENTROPY, steps=STEPS, shape={"pooling": "max"}),
    "contrast": case(CONTRAST, steps=STEPS),
    "contrast with an adversarial view": case(CONTRAST, steps=STEPS, adversarialStep=0.1),
    "the large-margin cosine loss": case(COSINE, steps=STEPS, shape={"cosineScale": 30}),
    "every loss at once": case(ALL, steps=STEPS),
    "no positive pair": case(CONTRAST, NO_PAIR),
    "no positive pair but the second view": case(CONTRAST, NO_PAIR, adversarialStep=0.1),
    "one label in the batch": case(ALL, [2] * 8),
    "one class in the network": case(ALL, [0, -1] * 4, shape={"classes": 1}),
    "no out-of-scope row": case(ALL, [0, 1, 2, 3] * 2),
    "no in-scope row": case(ALL, [-1] * 8, adversarialStep=0.1),
    "huge logits": case(ALL, head_gain=1e4),
}
Path(__file__).with_suffix(".json").write_text(
    json.dumps({"texts": TEXTS, "cases": cases}, separators=(",", ":")) + "\n"
)
