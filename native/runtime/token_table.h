#pragma once

#include "kernels/buffer.h"
#include "runtime/weight_views.h"

namespace outscope {

// A vector for each token. In int8 it is most of a model and is read where it lies, so the caller's
// bytes must outlive it.
class TokenTable {
 public:
  TokenTable(const WeightViews& weights, int tokens, int size) : size_(size) {
    const MatrixView table = weights.matrix("vectors", tokens, size);
    floats_.assign(table.floats.begin(), table.floats.end());
    bytes_ = table.bytes;
    scales_.assign(table.scales.begin(), table.scales.end());
  }

  // A rare token's row is in no cache, so a caller asks for all that it needs before it reads any.
  void askFor(int32_t token) const {
    const size_t begin = token * size_;
    const int count = static_cast<int>(size_);
    bytes_.empty() ? prefetchRow(&floats_[begin], count) : prefetchRow(&bytes_[begin], count);
  }

  void read(int32_t token, float* out) const {
    const size_t begin = token * size_;
    if (bytes_.empty()) {
      std::copy_n(&floats_[begin], size_, out);
      return;
    }
    std::transform(
        &bytes_[begin], &bytes_[begin] + size_, out,
        [scale = scales_[token]](int8_t byte) { return static_cast<float>(byte) * scale; });
  }

 private:
  size_t size_;
  std::vector<float> floats_;
  std::span<const int8_t> bytes_;
  std::vector<float> scales_;
};

}  // namespace outscope
