#pragma once

#include <vector>

#include "kernels/packed_matrix.h"

namespace outscope {

// Hidden states lie in [-1, 1], so one fixed scale serves every text, whatever its batch.
inline constexpr float kStateScale = 8191;

// A layer's weights in int16, for inputs that are hidden states: half the cache traffic of float32
// and twice its arithmetic rate, at an error of about 1e-4.
class QuantizedMatrix {
 public:
  // `weights` is [columns, depth], with an even depth.
  QuantizedMatrix(const float* weights, int columns, int depth);

  void multiply(Strided<const Int16Pair> states, int rows, Strided<float> out,
                Strided<const float> addend = {}) const;

 private:
  PackedMatrix<Int16Pair> packed_;
  std::vector<float> scales_;
};

}  // namespace outscope
