"""Writes encoders/, a tiny random checkpoint of each architecture, and encoders.json: the pooled
features that `transformers` computes in float32 with those and with five models from the hub.

The checkpoints differ as real ones do: in tokenizer, name prefix, number format and pooling.
"""

import json
import shutil
import string
from pathlib import Path

import torch
import transformers
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

HERE = Path(__file__).parent
WORDS = [
    *["brush", "canvas", "easel", "palette", "bake", "bread", "soup", "oven"],
    *["flight", "hotel", "ticket", "luggage", "please", "the", "now", "some", "my", "constructor"],
]
CHARACTERS = string.ascii_lowercase + string.digits
BERT_MARKS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
ROBERTA_MARKS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
TEXTS = ["", "soup", "please bake some bread now", "my flight 42, the hotels & tickets?"]
HUB_MODELS = [
    "google-bert/bert-base-uncased",
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/all-MiniLM-L12-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-mpnet-base-v2",
]
HUB_TEXTS = ["hi", "what's the balance of my savings account?", "¿dónde está mi pedido número 42?"]


def numbered(pieces):
    return {piece: at for at, piece in enumerate(dict.fromkeys(pieces))}


def with_marks(tokenizer, marks):
    start, end = ("[CLS]", "[SEP]") if marks is BERT_MARKS else ("<s>", "</s>")
    tokenizer.add_special_tokens(marks)
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"{start} $A {end}",
        special_tokens=[(mark, marks.index(mark)) for mark in (start, end)],
    )
    return tokenizer


def word_piece(marks):
    pieces = [*marks, *CHARACTERS, *(f"##{character}" for character in CHARACTERS), *".,?'", *WORDS]
    unknown = "[UNK]" if marks is BERT_MARKS else "<unk>"
    tokenizer = Tokenizer(models.WordPiece(numbered(pieces), unk_token=unknown))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return with_marks(tokenizer, marks)


def byte_pairs():
    merges = [("Ġ", "t"), ("h", "e"), ("Ġt", "he"), ("o", "u"), ("Ġ", "b")]
    pieces = [*ROBERTA_MARKS, *sorted(pre_tokenizers.ByteLevel.alphabet()), *map("".join, merges)]
    tokenizer = Tokenizer(models.BPE(numbered(pieces), merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    return with_marks(tokenizer, ROBERTA_MARKS)


def unigram():
    pieces = [(mark, 0.0) for mark in ROBERTA_MARKS]
    pieces += [(character, -5.0) for character in f"▁{CHARACTERS}<>/"]
    pieces += [(f"▁{word}", -4.0) for word in WORDS]
    tokenizer = Tokenizer(models.Unigram(pieces, unk_id=3))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return with_marks(tokenizer, ROBERTA_MARKS)


def sizes(width, inner, heads, positions):
    return {
        "hidden_size": width,
        "intermediate_size": inner,
        "num_attention_heads": heads,
        "num_hidden_layers": 2,
        "max_position_embeddings": positions,
    }


TINY = {
    "bert": {"tokenizer": word_piece(BERT_MARKS), "config": sizes(32, 48, 2, 64)},
    "distilbert": {
        "tokenizer": word_piece(BERT_MARKS),
        "config": {"dim": 16, "hidden_dim": 32, "n_heads": 4, "n_layers": 2, "dropout": 0.2},
        "dtype": torch.bfloat16,
        "rename": lambda name: f"distilbert.{name}",
    },
    # Long enough for every bucket of distance.
    "mpnet": {"tokenizer": word_piece(ROBERTA_MARKS), "config": sizes(16, 32, 2, 162)},
    "roberta": {
        "tokenizer": byte_pairs(),
        "config": {**sizes(16, 32, 1, 42), "layer_norm_eps": 1e-2},
        "pooling": "cls_token",
        "rename": lambda name: f"roberta.{name}".replace("Norm.weight", "Norm.gamma").replace(
            "Norm.bias", "Norm.beta"
        ),
    },
    "xlm-roberta": {
        "tokenizer": unigram(),
        "config": {**sizes(48, 16, 2, 42), "type_vocab_size": 1},
        "dtype": torch.float16,
        "pooling": "mean_tokens",
    },
}


def randomise(model, dtype):
    """Far from the usual start, at which attention is uniform and biases and norms do nothing."""
    for name, parameter in model.named_parameters():
        values = torch.randn_like(parameter)
        if parameter.dim() == 1:
            values = 0.3 * values + name.endswith("weight")
        elif "embeddings" not in name and "relative" not in name:
            values *= parameter.shape[1] ** -0.5
        parameter.copy_(values.to(dtype))


def write_json(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value, separators=(",", ":")) + "\n")


def write_pooling(folder, mode):
    paths = {"Transformer": "", "Pooling": "1_Pooling", "Normalize": "2_Normalize"}
    modules = [
        {"path": paths[kind], "type": f"sentence_transformers.models.{kind}"} for kind in paths
    ]
    write_json(folder / "modules.json", modules)
    flags = {f"pooling_mode_{name}": name == mode for name in ("cls_token", "mean_tokens")}
    write_json(folder / "1_Pooling" / "config.json", flags)


def pooled(model, token_lists, is_first=False):
    features = []
    for tokens in token_lists:
        states = model.eval()(torch.tensor([tokens])).last_hidden_state[0]
        values = states[0] if is_first else states.mean(0)
        features.append([round(value, 6) for value in values.tolist()])
    return {"tokens": token_lists, "features": features}


def tiny(kind, tokenizer, config, dtype=torch.float32, pooling=None, rename=str):
    torch.manual_seed(len(kind))
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=tokenizer.get_vocab_size(), **config
    )
    model = transformers.AutoModel.from_config(config)
    randomise(model, dtype)

    folder = HERE / "encoders" / kind
    model.save_pretrained(folder)
    weights = folder / "model.safetensors"
    stored = load_file(weights).items()
    save_file({rename(name): value.to(dtype).clone() for name, value in stored}, weights)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    if pooling:
        write_pooling(folder, pooling)

    token_lists = [tokenizer.encode(text).ids for text in TEXTS]
    start, end = token_lists[0]
    longest = min(256, config.max_position_embeddings - (2 if config.pad_token_id == 1 else 0))
    middle = torch.randint(len(BERT_MARKS), config.vocab_size, [longest - 2]).tolist()
    return pooled(model, [*token_lists, [start, *middle, end]], pooling == "cls_token")


def from_hub(name):
    """All five are pooled by the mean."""
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.no_padding()
    model = transformers.AutoModel.from_pretrained(name, dtype=torch.float32)
    return pooled(model, [tokenizer.encode(text).ids for text in HUB_TEXTS])


shutil.rmtree(HERE / "encoders", ignore_errors=True)
with torch.no_grad():
    reference = {
        "tiny": {kind: tiny(kind, **settings) for kind, settings in TINY.items()},
        "hub": {name: from_hub(name) for name in HUB_MODELS},
    }
write_json(HERE / "encoders.json", reference)
