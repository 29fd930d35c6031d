"""BiLSTM epochs in PyTorch on a GPU: the corpus on the device, cuDNN, fused Adam, no loss read."""

import time
from collections.abc import Callable

import torch
from protocol import serve
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn
from torch_losses import contrastive_loss

HIDDEN_SIZE = 128


class DeviceEpochs:
    def prepare(self, device: str, rows: list[list[int]], labels: list[int], settings: dict) -> str:
        """Takes the training rows' words and classes. Gives the peer's name."""
        self.device, self.settings, self.classes = torch.device(device), settings, max(labels) + 1
        self.words = rnn.pad_sequence([torch.tensor(row, device=device) for row in rows])
        self.lengths = torch.tensor([len(row) for row in rows])
        self.labels = torch.tensor(labels, device=device)
        self.vectors = torch.rand(settings["vocabulary"], settings["vectorSize"], device=device)
        return f"PyTorch {torch.__version__}"

    def train(self) -> dict[str, float]:
        """Both stages from fresh weights. Gives the seconds of each one's last epoch."""
        self.lstm = nn.LSTM(
            self.vectors.shape[1],
            HIDDEN_SIZE,
            self.settings["layers"],
            bidirectional=True,
            device=self.device,
        )
        self.head = nn.Linear(2 * HIDDEN_SIZE, self.classes, device=self.device)
        return {
            "contrastive": self.stage(self.contrastive),
            "cross-entropy": self.stage(self.cross_entropy),
        }

    def features(self, inputs: rnn.PackedSequence) -> Tensor:
        _, (final, _) = self.lstm(inputs)
        return torch.cat([final[-2], final[-1]], dim=1)

    def cross_entropy(self, inputs: rnn.PackedSequence, labels: Tensor) -> Tensor:
        return functional.cross_entropy(self.head(self.features(inputs)), labels)

    def contrastive(self, inputs: rnn.PackedSequence, labels: Tensor) -> Tensor:
        """The second view moves each word along the gradient of the cross-entropy."""
        vectors = inputs.data.requires_grad_()
        clean = self.features(inputs)
        probe = functional.cross_entropy(self.head(clean), labels)
        (slope,) = torch.autograd.grad(probe, vectors, retain_graph=True)
        shift = self.settings["adversarialStep"] * functional.normalize(slope)
        moved = self.features(inputs._replace(data=vectors + shift))
        return contrastive_loss(torch.cat([clean, moved]), labels.repeat(2), self.settings)

    def stage(self, loss_of: Callable[[rnn.PackedSequence, Tensor], Tensor]) -> float:
        optimiser = torch.optim.Adam([*self.lstm.parameters(), *self.head.parameters()], fused=True)
        for _ in range(self.settings["epochs"]):
            started = time.perf_counter()
            for batch in torch.randperm(len(self.lengths)).split(self.settings["batchSize"]):
                # Sorted here, so that packing need not send an order to the device and wait.
                lengths, order = self.lengths[batch].sort(descending=True)
                rows = batch[order].to(self.device, non_blocking=True)
                words = rnn.pack_padded_sequence(self.words[:, rows], lengths)
                vectors = functional.dropout(
                    self.vectors[words.data], self.settings["dropout"]["vectors"]
                )
                loss = loss_of(words._replace(data=vectors), self.labels[rows])
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
            torch.get_device_module(self.device).synchronize()
        return time.perf_counter() - started


if __name__ == "__main__":
    peer = DeviceEpochs()
    serve(peer.prepare, peer.train)
