"""Training epochs in PyTorch, with fused Adam, in each form that might be its fastest."""

import time

import torch
from model_file import read_network
from protocol import serve
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize
from torch.nn.utils.rnn import pad_sequence
from torch_losses import contrastive_loss, margin_loss
from torch_networks import BiLstm, Transformer


class Form:
    """One way to train, with weights of its own."""

    def __init__(self, job: dict, batching: str, precision: str, compiled: str = "") -> None:
        self.job, self.batching, self.is_mixed = job, batching, precision == "bfloat16"
        self.network = self.build()
        if compiled:
            self.network.compile_inputs()
        self.trained = [each for each in self.network.parameters() if each.requires_grad]
        self.optimiser = torch.optim.Adam(self.trained, job["learning_rate"], fused=True)
        self.tokens = pad_sequence([torch.tensor(row) for row in job["rows"]], batch_first=True)
        self.lengths = torch.tensor([len(row) for row in job["rows"]])
        self.labels = torch.tensor(job["labels"])

    def build(self) -> BiLstm | Transformer:
        torch.manual_seed(1)
        network = read_network(self.job["model"])
        if network.shape["kind"] == "transformer":
            return Transformer(network, self.job["encoder"]).train()
        return BiLstm(network, self.job["dropout"], self.batching == "packed")

    def build_trained(self) -> BiLstm | Transformer:
        network = self.build().eval()
        network.take_weights(read_network(self.job["model"]))
        return network

    def logits(self, count: int) -> list[float]:
        network = self.build_trained()
        rows = (self.embed(network, batch) for batch in torch.arange(count)[:, None])
        return torch.cat([network.head(network.features(row)) for row in rows]).ravel().tolist()

    def embed(self, network: BiLstm | Transformer, batch: Tensor) -> Tensor:
        lengths = self.lengths[batch]
        return network.embed(self.tokens[batch, : lengths.max()], lengths)

    def batches(self) -> list[Tensor]:
        """Each ends with its share of any out-of-scope rows."""
        order = torch.randperm(len(self.labels))
        inside, outside = order[self.labels[order] >= 0], order[self.labels[order] < 0]
        if self.batching == "sorted":
            inside = inside[self.lengths[inside].argsort(stable=True)]
        parts = inside.tensor_split(-(-len(inside) // self.job["batch_size"]))
        share = -(-len(outside) // len(parts))
        return [
            torch.cat([parts[at], outside.roll(at * share)[:share]])
            for at in torch.randperm(len(parts)).tolist()
        ]

    def loss(self, network: BiLstm | Transformer, batch: Tensor) -> Tensor:
        labels, terms = self.labels[batch], self.job["losses"]
        inputs = self.embed(network, batch)
        if "contrastive" in terms:
            inputs.requires_grad_()
        features = network.features(inputs)
        logits = network.head(features).float()
        loss = cross_entropy(logits, labels, ignore_index=-1)
        if term := terms.get("energyMargin"):
            return loss + term["weight"] * margin_loss(logits, labels, term)
        if term := terms.get("contrastive"):
            [slopes] = torch.autograd.grad(loss, inputs, retain_graph=True)
            shifted = inputs.detach() + self.job["adversarial_step"] * normalize(slopes, dim=-1)
            views = torch.cat([features, network.features(shifted)])
            return contrastive_loss(views, labels.repeat(2), term)
        return loss

    def epoch(self) -> float:
        started = time.perf_counter()
        for batch in self.batches():
            with torch.autocast("cpu", torch.bfloat16, self.is_mixed):
                loss = self.loss(self.network, batch)
            self.optimiser.zero_grad()
            loss.backward(inputs=self.trained)
            if self.job["gradient_limit"] > 0:
                nn.utils.clip_grad_norm_(self.trained, self.job["gradient_limit"], foreach=True)
            self.optimiser.step()
        return time.perf_counter() - started


class TorchEpoch:
    def prepare(self, forms: list[str], threads: int, **job: object) -> None:
        """A form is such as "packed, float32" or "sorted, bfloat16, compiled"."""
        torch.set_num_threads(threads)
        self.forms = {form: Form(job, *form.split(", ")) for form in forms}

    def logits(self, form: str, count: int) -> list[float]:
        """Of the first rows, one at a time, with the model's own weights."""
        return self.forms[form].logits(count)

    def loss(self, form: str) -> float:
        """Of all the rows as one batch, with the model's own weights."""
        chosen = self.forms[form]
        return chosen.loss(chosen.build_trained(), torch.arange(len(chosen.labels))).item()

    def epoch(self, form: str) -> float:
        """The seconds of one more."""
        return self.forms[form].epoch()


if __name__ == "__main__":
    peer = TorchEpoch()
    serve(peer.prepare, peer.logits, peer.loss, peer.epoch)
