"""The Python half of bench/support/peers.ts: a JSON request a line in, a JSON reply a line out."""

import json
import os
import sys
from collections.abc import Callable


def serve(*functions: Callable[..., object]) -> None:
    """Answers calls to `functions`, by name and with keyword arguments, until the input ends."""
    by_name = {function.__name__: function for function in functions}
    # Replies keep the real standard output; whatever a library prints goes to standard error.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for line in sys.stdin.buffer:
        request = json.loads(line)
        result = by_name[request["name"]](**request["arguments"])
        print(json.dumps(result, allow_nan=False), file=replies, flush=True)
