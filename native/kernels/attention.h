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

struct AttentionHead {
  int length;
  int size;
  HeadRows<const float> rows;
  const float* distanceBias;  // optional; indexed by key - query, so also below zero
  float* weights;             // [length, length]: written by `forward`, read by `backward`

  // weights = softmax(queries keys^T / sqrt(size) + bias), and out = weights values.
  void forward(Strided<float> out) const {
    const float temperature = std::sqrt(static_cast<float>(size));
    const Strided<float> scores{weights, length};
    transposed(rows.keys).multiply(rows.queries, length, scores);
    for (int query = 0; query < length; ++query) {
      for (int key = 0; distanceBias != nullptr && key < length; ++key) {
        scores[query][key] += temperature * distanceBias[key - query];
      }
      kernels().softmax(scores[query], length, temperature, scores[query]);
    }
    packed(rows.values).multiply(scores, length, out);
  }

  // A softmax's gradient is p (g - p . g).
  void backward(Strided<const float> outGradient, const HeadRows<float>& gradients) const {
    thread_local Buffer<float> buffer;
    const Strided<const float> shares{weights, length};
    const Strided<float> slopes{buffer.reserve(static_cast<size_t>(length) * length), length};
    const float scale = 1 / std::sqrt(static_cast<float>(size));
    transposed(rows.values).multiply(outGradient, length, slopes);
    for (int query = 0; query < length; ++query) {
      float mean = 0;
      for (int key = 0; key < length; ++key) mean += shares[query][key] * slopes[query][key];
      for (int key = 0; key < length; ++key) {
        slopes[query][key] = scale * shares[query][key] * (slopes[query][key] - mean);
      }
    }
    packed(rows.keys).multiply(slopes, length, gradients.queries);
    multiplyTransposed(slopes.data, rows.queries, gradients.keys);
    multiplyTransposed(weights, outGradient, gradients.values);
  }

 private:
  static PackedMatrix<float>& scratch() {
    thread_local PackedMatrix<float> matrix;
    return matrix;
  }

  const PackedMatrix<float>& packed(Strided<const float> source) const {
    scratch().pack(length, size, [&](int row) { return source[row]; });
    return scratch();
  }

  const PackedMatrix<float>& transposed(Strided<const float> source) const {
    scratch().packTransposed(size, length, source);
    return scratch();
  }

  // out = square^T right.
  void multiplyTransposed(const float* square, Strided<const float> right,
                          Strided<float> out) const {
    Product<float> product = packed(right).product({square, 1}, length, out);
    product.leftDepthStride = length;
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
