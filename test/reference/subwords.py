"""Writes subwords.json: the ids that the Python `tokenizers` gives for varied Unicode text."""

# The texts mix scripts on purpose.
# ruff: noqa: RUF001

import json
import random
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODELS = [
    "google-bert/bert-base-uncased",
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/all-MiniLM-L12-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-mpnet-base-v2",
    "FacebookAI/roberta-base",
]
WRITTEN = [
    "",
    "   ",
    "What's the balance of my 401(k)? I'd like $1,234.50 -- NOW!!!",
    "  two  spaces,\ta tab\r\nand lines\n\n",
    "e-mail me at a.b@example.com or see https://example.com/a_b?c=1#d",
    "¿Dónde está mi pedido? Ça coûte très cher, Straße, Łódź, İstanbul'da ılık",
    "Tôi muốn đặt vé máy bay đi Hà Nội",
    "Где мой заказ? Їжак, ЁЛКА",
    "ΟΔΥΣΣΕΥΣ και ο Σίσυφος",
    "أين طَلَبِي؟ ﷺ می\u200cخواهم",
    "אֵיפֹה ההזמנה שלי",
    "मेरा ऑर्डर कहाँ है? क़िला क्\u200dष",
    "আমার অর্ডার কোথায় என் ஆர்டர் எங்கே ನನ್ನ ආයුබෝවන්",
    "คำสั่งซื้อของฉันอยู่ที่ไหน ສະບາຍດີ សួស្តី မင်္ဂလာပါ",
    "我的订单在哪里\uff1f𠮷野家で𩸽を食べたa𠀀b",
    "ｶﾞｷﾞ パスワードを忘れた\uff5e ㌀ ㈱ \uff21\uff22\uff23\u3000\uff11\uff12",
    "내 주문은 어디에 있나요 ㅋㅋㅋ \u1112\u1161\u11ab 똠얌꿍",
    "ሰላም გამარჯობა Բարեւ ᏣᎳᎩ བཀྲ་ཤིས",
    "I ❤\ufe0f it 👍🏽 👨\u200d👩\u200d👧 🇪🇸 1\ufe0f\u20e3 🦩🦩 a🦩b 🫠",
    "e\u0301 a\u0308\u0304 Z\u0351\u036b\u0343a\u0321l\u0335go \u0301 \u212b ﬁne ½ x² ™ …",
    "a\x00b\x01c\x1cd\x7fe\x85f\x0bg\x0ch\xadi\u200bj\u200ek\u202el\ufeffm\ufffdn\ue000o",
    "no\xa0break\u2009thin\u2028line\u1680ogham \x85 a \ufeff b",
    "\U0001d407\U0001d41e\U0001d425\U0001d425\U0001d428 𓀀𓀁 𐌰𐌱 𐐀𐐁 \U000e0041 \U0010ffff",
    "▁already ▁▁ marked▁up ##ing Ġthe constructor __proto__ toString",
    "pneumonoultramicroscopicsilicovolcanoconiosis",
    "a" * 100,
    "ab" * 51,
    "ha" * 150 + "!" * 70 + "0" * 33,
]


def shuffled_texts(count):
    """Short runs of the written texts, joined so that unlike characters meet."""
    generator = random.Random(1)
    sources = [text for text in WRITTEN if text]

    def run():
        text = generator.choice(sources)
        start = generator.randrange(len(text))
        return text[start : start + generator.randint(1, 4)]

    return ["".join(run() for _ in range(6)) for _ in range(count)]


def ids_of(name, texts):
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return [tokenizer.encode(text).ids for text in texts]


texts = WRITTEN + shuffled_texts(100)
reference = {"texts": texts, "ids": {name: ids_of(name, texts) for name in MODELS}}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference, separators=(",", ":")) + "\n")
