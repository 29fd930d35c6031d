"""A trained model's network in ONNX Runtime: float32, one thread, one text a call."""

import time

import numpy as np
import onnxruntime
from onnx import ModelProto, TensorProto, helper, numpy_helper
from protocol import serve
from safetensors.numpy import load_file


def onnx_gates(tensor: np.ndarray) -> np.ndarray:
    """Reorders axis 1 from (input, forget, cell, output) to (input, output, forget, cell)."""
    input_gate, forget, cell, output = np.split(tensor, 4, axis=1)
    return np.concatenate([input_gate, output, forget, cell], axis=1)


def network(weights: dict[str, np.ndarray]) -> ModelProto:
    """Maps tokens [length, 1] to logits [1, classes], with the fewest nodes that can."""
    hidden = weights["lstm.0.recurrent"].shape[2]
    constants = {name: weights[name] for name in ("vectors", "head.weight", "head.bias")}
    # With one text a call, a reshape joins the two directions; no transpose is needed.
    constants["states.shape"] = np.array([-1, 1, 2 * hidden])
    constants["features.shape"] = np.array([1, 2 * hidden])
    nodes = [helper.make_node("Gather", ["vectors", "tokens"], ["x.0"])]

    layers = sum(name.endswith(".recurrent") for name in weights)
    for layer in range(layers):
        names = [f"lstm.{layer}.{part}" for part in ("input", "recurrent", "bias")]
        constants |= {name: onnx_gates(weights[name]) for name in names}
        # ONNX adds a second, recurrent bias.
        constants[names[2]] = np.pad(constants[names[2]], [(0, 0), (0, 4 * hidden)])
        is_last = layer == layers - 1
        nodes.append(
            helper.make_node(
                "LSTM",
                [f"x.{layer}", *names],
                ["", "final"] if is_last else [f"y.{layer}"],
                direction="bidirectional",
                hidden_size=hidden,
            )
        )
        if not is_last:
            inputs = [f"y.{layer}", "states.shape"]
            nodes.append(helper.make_node("Reshape", inputs, [f"x.{layer + 1}"]))

    nodes += [
        helper.make_node("Reshape", ["final", "features.shape"], ["features"]),
        helper.make_node("Gemm", ["features", "head.weight", "head.bias"], ["logits"], transB=1),
    ]
    graph = helper.make_graph(
        nodes,
        "bilstm",
        [helper.make_tensor_value_info("tokens", TensorProto.INT32, ["length", 1])],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, None])],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    return helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])


class OnnxLatency:
    def prepare(self, model: str, rows: list[list[int]]) -> str:
        """Loads the weights in a model file, and the texts' tokens. Gives the peer's name."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(
            network(load_file(model)).SerializeToString(), options, ["CPUExecutionProvider"]
        )
        self.feeds = [{"tokens": np.array(row, np.int32)[:, None]} for row in rows]
        return f"ONNX Runtime {onnxruntime.__version__}"

    def logits(self) -> list[float]:
        """[texts, classes], flattened."""
        return np.ravel([self.session.run(["logits"], feed) for feed in self.feeds]).tolist()

    def latencies(self) -> list[float]:
        """Each text's seconds, from tokens in to logits out."""
        seconds = []
        for feed in self.feeds:
            started = time.perf_counter()
            self.session.run(["logits"], feed)
            seconds.append(time.perf_counter() - started)
        return seconds


if __name__ == "__main__":
    peer = OnnxLatency()
    serve(peer.prepare, peer.logits, peer.latencies)
