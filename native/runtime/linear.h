#pragma once

#include "kernels/packed_matrix.h"
#include "runtime/weight_views.h"

namespace outscope {

// out = inputs x weight^T + bias. With int8 weights each input row is rounded to bytes on a scale
// of its own, so that its result depends on no other row.
class Linear {
 public:
  // `weight` is [outputs, inputs]; `bias` may be empty.
  explicit Linear(const MatrixView& weight, std::span<const float> bias = {});
  // From the tensors `name`.weight and `name`.bias.
  Linear(const WeightViews& weights, const std::string& name, int outputs, int inputs);

  // A caller that applies one matrix again and again alternates `backwards`, as `Product` explains.
  void apply(Strided<const float> inputs, int rows, Strided<float> out,
             bool backwards = false) const;

 private:
  int inputs_;
  std::vector<float> bias_;
  PackedMatrix<float> floats_;
  PackedMatrix<ByteQuad> bytes_;
  std::vector<float> scales_;  // empty with float weights
  std::vector<int32_t> columnSums_;
};

}  // namespace outscope
