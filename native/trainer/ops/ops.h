// The differentiable operations that training spends its time in. Each is fused for the CPU and has
// a plain ATen twin, which is its test reference and the path for other devices.
#pragma once

#include <ATen/ATen.h>

#include <functional>
#include <memory>
#include <vector>

#include "kernels/network_data.h"
#include "trainer/repeated_rows.h"

namespace outscope {

enum class Path : bool { Fused, Plain };

// Mixed allows a product's factors, but not its sums, to be rounded to bfloat16 where that is
// faster. On the plain path its result is bfloat16 too, as under PyTorch's autocast.
enum class Precision : bool { Single, Mixed };

// inputs [rows, in] x weight [out, in]^T + bias [out].
at::Tensor affine(Path path, const at::Tensor& inputs, const at::Tensor& weight,
                  const at::Tensor& bias, Precision precision = Precision::Single);

// x Phi(x), for rows whose width is a multiple of 16.
at::Tensor gelu(Path path, const at::Tensor& inputs);

// Texts whose tokens lie end to end.
struct TextSpans {
  std::vector<int64_t> offsets;

  int size() const { return static_cast<int>(offsets.size()) - 1; }
  int length(int text) const { return static_cast<int>(offsets[text + 1] - offsets[text]); }
};

// Each head's attention within each text: [tokens, 3 width] to [tokens, width].
using Attention = std::function<at::Tensor(const at::Tensor& projected)>;

// One batch's, for every layer. `distanceBias` is frozen, and undefined where the shape has none.
Attention attentionWithin(Path path, const TextSpans& texts, const at::Tensor& distanceBias,
                          const TransformerShape& shape, at::Device device);

// A layer's input at each position of a packing: `values[sources[position]]`, so that a token which
// a batch repeats is projected once. With `sources` undefined, `values` has a row a position.
struct LayerInput {
  at::Tensor values;
  at::Tensor sources;

  at::Tensor expanded() const { return sources.defined() ? takeRows(values, sources) : values; }
};

struct LstmWeights {
  at::Tensor input;      // [directions, 4 hidden, in]
  at::Tensor recurrent;  // [directions, 4 hidden, hidden]
  at::Tensor bias;       // [directions, 4 hidden]
};

// One bidirectional layer: [positions, directions x hidden].
at::Tensor lstmLayer(Path path, const LayerInput& input, const LstmWeights& weights,
                     const std::shared_ptr<const Packing>& packing, Precision precision);

// [rows, width]: each column's largest value among the `states` that a row owns; each owns some.
at::Tensor largestStates(Path path, const at::Tensor& states, const at::Tensor& owners, int rows);

// -T logsumexp(logits / T) for each row.
at::Tensor energy(Path path, const at::Tensor& logits, float temperature);

// Over the rows i that share their label with another: the mean of
// logsumexp_{k != i} s[i, k] - mean_{p != i, same label} s[i, p]. Zero if there is no such row.
at::Tensor contrast(Path path, const at::Tensor& similarities, const at::Tensor& labels);

}  // namespace outscope
