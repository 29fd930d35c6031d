#include "runtime/quantized_matrix.h"

#include <cmath>
#include <limits>

namespace outscope {
namespace {

// The largest scale at which each weight fits int16 and no int32 sum can overflow, even with every
// state at +-1 and every weight rounded away from zero.
float scaleFor(const float* weights, int depth) {
  double largest = 1e-20;
  double total = 1e-20;
  for (int step = 0; step < depth; ++step) {
    largest = std::max<double>(largest, std::abs(weights[step]));
    total += std::abs(weights[step]);
  }
  const double room = std::numeric_limits<int32_t>::max() / double{kStateScale} - depth;
  return static_cast<float>(std::min(std::numeric_limits<int16_t>::max() / largest, room / total));
}

}  // namespace

QuantizedMatrix::QuantizedMatrix(const float* weights, int columns, int depth) : scales_(columns) {
  const int pairs = depth / 2;
  std::vector<Int16Pair> storage(static_cast<size_t>(columns) * pairs);
  const Strided<const float> source{weights, depth};
  const Strided<Int16Pair> rounded{storage.data(), pairs};
  for (int column = 0; column < columns; ++column) {
    const float scale = scaleFor(source[column], depth);
    kernels().quantize(source[column], pairs, scale, rounded[column]);
    scales_[column] = 1 / (scale * kStateScale);
  }
  packed_.packTransposed(pairs, columns, rounded);
}

void QuantizedMatrix::multiply(Strided<const Int16Pair> states, int rows, Strided<float> out,
                               Strided<const float> addend) const {
  Product<Int16Pair> product = packed_.product(states, rows, out, addend);
  product.scales = scales_.data();
  outscope::multiply(product);
}

}  // namespace outscope
