"""Training epochs of the BiLSTM in PyTorch: packed sequences, frozen vectors, fused Adam."""

import time

import torch
from protocol import serve
from safetensors.torch import load_file
from torch import nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pad_sequence


class Classifier(nn.Module):
    """The network of a model file, with its word vectors and otherwise fresh weights."""

    def __init__(self, weights: dict[str, torch.Tensor], dropout: dict[str, float]) -> None:
        super().__init__()
        classes, features = weights["head.weight"].shape
        self.embed = nn.Sequential(
            nn.Embedding.from_pretrained(weights["vectors"], freeze=True),
            nn.Dropout(dropout["vectors"]),
        )
        self.lstm = nn.LSTM(
            input_size=weights["vectors"].shape[1],
            hidden_size=features // 2,
            num_layers=sum(name.endswith(".recurrent") for name in weights),
            dropout=dropout["layers"],
            bidirectional=True,
        )
        self.head = nn.Sequential(nn.Dropout(dropout["features"]), nn.Linear(features, classes))

    def forward(self, tokens: PackedSequence) -> torch.Tensor:
        # Tokens are packed before they are looked up, so that nothing is spent on padding.
        _, (final, _) = self.lstm(tokens._replace(data=self.embed(tokens.data)))
        return self.head(torch.cat([final[-2], final[-1]], dim=1))


class TorchEpoch:
    def prepare(
        self,
        model: str,
        rows: list[list[int]],
        labels: list[int],
        batch_size: int,
        threads: int,
        dropout: dict[str, float],
    ) -> str:
        """Takes the training rows' tokens and classes. Gives the peer's name."""
        torch.set_num_threads(threads)
        self.weights, self.dropout, self.batch_size = load_file(model), dropout, batch_size
        self.tokens = pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
        self.lengths = torch.tensor([len(row) for row in rows])
        self.labels = torch.tensor(labels)
        self.restart()
        return f"PyTorch {torch.__version__}"

    def restart(self) -> None:
        torch.manual_seed(1)
        self.network = Classifier(self.weights, self.dropout)
        trained = [parameter for parameter in self.network.parameters() if parameter.requires_grad]
        self.optimiser = torch.optim.Adam(trained, fused=True)

    def epoch(self) -> dict[str, float]:
        """One more epoch of shuffled batches: its seconds and its mean loss."""
        started = time.perf_counter()
        losses = []
        for batch in torch.randperm(len(self.labels)).split(self.batch_size):
            tokens = pack_padded_sequence(
                self.tokens[batch], self.lengths[batch], batch_first=True, enforce_sorted=False
            )
            loss = nn.functional.cross_entropy(self.network(tokens), self.labels[batch])
            self.optimiser.zero_grad()
            loss.backward()
            self.optimiser.step()
            losses.append(loss.item())
        return {"seconds": time.perf_counter() - started, "loss": sum(losses) / len(losses)}


if __name__ == "__main__":
    peer = TorchEpoch()
    serve(peer.prepare, peer.restart, peer.epoch)
