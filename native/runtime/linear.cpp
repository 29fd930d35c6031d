#include "runtime/linear.h"

#include <numeric>

namespace outscope {

Linear::Linear(const WeightViews& weights, const std::string& name, int outputs, int inputs)
    : inputs_(inputs), bias_(weights.copy(name + ".bias", outputs)) {
  const std::string matrix = name + ".weight";
  const int64_t size = int64_t{outputs} * inputs;
  if (!weights.bytes.contains(matrix)) {
    floats_.packTransposed(inputs, outputs, {weights.view(matrix, size).data(), inputs});
    return;
  }
  const Strided<const int8_t> rows{weightNamed(weights.bytes, matrix, size).data(), inputs};
  bytes_.packTransposed(inputs / 4, outputs,
                        {reinterpret_cast<const ByteQuad*>(rows.data), inputs / 4});
  scales_ = weights.scales(matrix, outputs);
  columnSums_.resize(bytes_.paddedColumns());
  for (int output = 0; output < outputs; ++output) {
    columnSums_[output] = std::accumulate(rows[output], rows[output + 1], 0);
  }
}

void Linear::apply(Strided<const float> inputs, int rows, Strided<float> out) const {
  if (scales_.empty()) return floats_.multiply(inputs, rows, out, {bias_.data(), 0});

  thread_local Buffer<ByteQuad> quadBuffer;
  thread_local Buffer<ByteCoding> codingBuffer;
  const int quads = inputs_ / 4;
  const Strided<ByteQuad> rounded{quadBuffer.reserve(static_cast<size_t>(rows) * quads), quads};
  ByteCoding* codings = codingBuffer.reserve(rows);
  for (int row = 0; row < rows; ++row) {
    codings[row] = kernels().quantizeToBytes(inputs[row], inputs_, rounded[row]);
  }
  Product<ByteQuad> product = bytes_.product(rounded, rows, out, {bias_.data(), 0});
  product.scales = scales_.data();
  product.codings = codings;
  product.columnSums = columnSums_.data();
  multiply(product);
}

}  // namespace outscope
