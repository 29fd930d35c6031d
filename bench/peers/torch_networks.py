"""The networks in PyTorch. Their token vectors are frozen, as Outscope's are."""

import torch
from model_file import Network
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence


class BiLstm(nn.Module):
    def __init__(self, network: Network, dropout: float, is_packed: bool) -> None:
        super().__init__()
        shape = network.shape
        self.dropout, self.is_packed = dropout, is_packed
        self.table = nn.Embedding.from_pretrained(torch.tensor(network.weights["vectors"]))
        self.lstm = nn.LSTM(
            shape["vectorSize"], shape["hiddenSize"], shape["layers"], bidirectional=True
        )
        for name, parameter in self.lstm.named_parameters():
            if name.startswith("bias_hh"):  # Outscope has one bias where PyTorch has two
                parameter.requires_grad_(False).zero_()
        self.head = nn.Linear(2 * shape["hiddenSize"], shape["classes"])

    @torch.no_grad()
    def take_weights(self, network: Network) -> None:
        for layer in range(self.lstm.num_layers):
            for direction, suffix in enumerate((f"l{layer}", f"l{layer}_reverse")):
                names = {"weight_ih": "input", "weight_hh": "recurrent", "bias_ih": "bias"}
                for theirs, ours in names.items():
                    values = network.weights[f"lstm.{layer}.{ours}"][direction]
                    getattr(self.lstm, f"{theirs}_{suffix}").copy_(torch.tensor(values))
        take_head(self.head, network)

    def embed(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """Begins a batch: its vectors, with one draw of dropout for all its views."""
        self.packing: PackedSequence | None = None
        if self.is_packed:
            # Tokens are packed before they are looked up, so that nothing is spent on padding.
            self.packing = pack_padded_sequence(tokens, lengths, True, enforce_sorted=False)
        rate = self.dropout if self.training else 0
        vectors, self.mask = self.look_up(self.packing.data if self.packing else tokens.T, rate)
        return vectors

    def look_up(self, tokens: Tensor, rate: float) -> tuple[Tensor, Tensor]:
        vectors = self.table(tokens)
        # This is several times as fast as `dropout`.
        return vectors, torch.rand_like(vectors).ge_(rate).div_(1 - rate)

    def compile_inputs(self) -> None:
        """torch.compile cannot trace an LSTM, but it fuses all that comes before one."""

        @torch.compile(dynamic=True)
        def dropped(tokens: Tensor) -> Tensor:
            return torch.mul(*self.look_up(tokens, self.dropout)).to(torch.bfloat16)

        self.mask = self.packing = None
        self.embed = lambda tokens, _lengths: dropped(tokens.T.contiguous())

    def features(self, vectors: Tensor) -> Tensor:
        """Unpacked, it reads any padding as tokens: an error that oneDNN's speed is allowed."""
        inputs = vectors if self.mask is None else vectors * self.mask
        _, (final, _) = self.lstm(self.packing._replace(data=inputs) if self.packing else inputs)
        return torch.cat([final[-2], final[-1]], dim=1)


class Transformer(nn.Module):
    """With mean pooling and a linear head."""

    def __init__(self, network: Network, name: str) -> None:
        from transformers import AutoModel, logging  # slow to import

        logging.set_verbosity_error()
        logging.disable_progress_bar()

        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            name, add_pooling_layer=False, attention_probs_dropout_prob=0
        )
        self.encoder.embeddings.requires_grad_(False).dropout.p = 0
        self.head = nn.Linear(network.shape["width"], network.shape["classes"])
        self.take_weights(network)

    def take_weights(self, network: Network) -> None:
        """The model's encoder is the pretrained one."""
        take_head(self.head, network)

    def embed(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        self.mask = torch.arange(tokens.shape[1]) < lengths[:, None]
        return tokens

    def features(self, tokens: Tensor) -> Tensor:
        states = self.encoder(tokens, self.mask).last_hidden_state
        return (states * self.mask[..., None]).sum(1) / self.mask.sum(1, keepdim=True)


def take_head(head: nn.Linear, network: Network) -> None:
    parts = {part: torch.tensor(network.weights[f"head.{part}"]) for part in ("weight", "bias")}
    head.load_state_dict(parts)
