// One head's attention within one text, so that no padding or mask is needed.
#pragma once

#include <cmath>

#include "kernels/network_data.h"
#include "kernels/packed_matrix.h"

namespace outscope {

// Each is [length, size].
template <typename T>
struct HeadRows {
  Strided<T> queries;
  Strided<T> keys;
  Strided<T> values;

  // The head at `column` of rows that hold all heads' queries, then keys, then values.
  static HeadRows within(Strided<T> rows, int column, int width) {
    return {rows.from(0, column), rows.from(0, width + column), rows.from(0, 2 * width + column)};
  }
};

// The weights are kept as [keys, padded queries], so that each query's softmax has a lane to
// itself.
inline ptrdiff_t attentionWeightCount(int length) { return ptrdiff_t{length} * padded(length); }

struct AttentionHead {
  int length;
  int size;
  HeadRows<const float> rows;
  const float* distanceBias;  // optional; indexed by key - query, so also below zero
  float* weights;             // written by `forward`, read by `backward`

  // weights = softmax(queries keys^T / sqrt(size) + bias), and out = weights values.
  void forward(Strided<float> out) const {
    const float temperature = std::sqrt(static_cast<float>(size));
    const Strided<float> scores = byKey(weights);
    multiplyEachPair(rows.keys, rows.queries, scores);
    for (int key = 0; distanceBias != nullptr && key < length; ++key) {
      for (int query = 0; query < length; ++query) {
        scores[key][query] += temperature * distanceBias[key - query];
      }
    }
    kernels().softmaxDown(weights, length, padded(length), 1 / temperature);
    sumOverKeys(scores, rows.values, out);
  }

  void backward(Strided<const float> outGradient, const HeadRows<float>& gradients) const {
    thread_local Buffer<float> buffer;
    const Strided<float> slopes = byKey(buffer.reserve(attentionWeightCount(length)));
    multiplyEachPair(rows.values, outGradient, slopes);
    kernels().softmaxDownGradient(weights, length, padded(length),
                                  1 / std::sqrt(static_cast<float>(size)), slopes.data);
    sumOverKeys(slopes, rows.keys, gradients.queries);
    packed(rows.queries).multiply(slopes, length, gradients.keys);
    packed(outGradient).multiply(byKey(weights), length, gradients.values);
  }

 private:
  Strided<float> byKey(float* square) const { return {square, padded(length)}; }

  static PackedMatrix<float>& scratch() {
    thread_local PackedMatrix<float> matrix;
    return matrix;
  }

  const PackedMatrix<float>& packed(Strided<const float> source) const {
    PackedMatrix<float>& matrix = scratch();
    matrix.pack(length, size, [&](int row) { return source[row]; });
    return matrix;
  }

  // out = ofKeys ofQueries^T, with zeros in its padding.
  void multiplyEachPair(Strided<const float> ofKeys, Strided<const float> ofQueries,
                        Strided<float> out) const {
    PackedMatrix<float>& matrix = scratch();
    matrix.packTransposed(size, length, ofQueries);
    Product<float> product = matrix.product(ofKeys, length, out);
    product.columns = padded(length);
    multiply(product);
  }

  // out = square^T ofKeys.
  void sumOverKeys(Strided<const float> square, Strided<const float> ofKeys,
                   Strided<float> out) const {
    Product<float> product = packed(ofKeys).product({square.data, 1}, length, out);
    product.leftDepthStride = square.stride;
    multiply(product);
  }
};

// `projected` is a text's [length, 3 width], and `distanceBias` the network's whole table.
inline AttentionHead headOf(const TransformerShape& shape, int head, int length,
                            Strided<const float> projected, const float* distanceBias,
                            float* weights) {
  const Strided<const float> biases{distanceBias, shape.distances()};
  return {.length = length,
          .size = shape.headSize(),
          .rows = HeadRows<const float>::within(projected, head * shape.headSize(), shape.width),
          .distanceBias = shape.hasDistanceBias ? biases[head] + shape.positions - 1 : nullptr,
          .weights = weights};
}

}  // namespace outscope
