#include "runtime/linear.h"

#include <numeric>

namespace outscope {

Linear::Linear(const MatrixView& weight, std::span<const float> bias)
    : inputs_(weight.columns), bias_(bias.begin(), bias.end()) {
  const int outputs = weight.rows;
  if (weight.bytes.empty()) {
    floats_.packTransposed(inputs_, outputs, {weight.floats.data(), inputs_});
    return;
  }
  scales_.assign(weight.scales.begin(), weight.scales.end());
  scales_.resize(padded(outputs));
  columnSums_.resize(padded(outputs));
  // A row may be no whole number of quads, so a panel's rows are first copied to some that are.
  const int quads = (inputs_ + 3) / 4;
  std::vector<ByteQuad> storage(static_cast<size_t>(kPanelWidth) * quads);
  const Strided<ByteQuad> panelRows{storage.data(), quads};
  bytes_.resize(quads, outputs);
  for (int first = 0; first < outputs; first += kPanelWidth) {
    for (int output = first; output < std::min(outputs, first + kPanelWidth); ++output) {
      const std::span<const int8_t> row = weight.part(output, outputs).bytes;
      std::memcpy(panelRows[output - first], row.data(), row.size());
      columnSums_[output] = std::accumulate(row.begin(), row.end(), 0);
    }
    bytes_.fillPanel(first, panelRows);
  }
}

Linear::Linear(const WeightViews& weights, const std::string& name, int outputs, int inputs)
    : Linear(weights.matrix(name + ".weight", outputs, inputs),
             weights.view(name + ".bias", outputs)) {}

void Linear::apply(Strided<const float> inputs, int rows, Strided<float> out,
                   bool backwards) const {
  if (rows == 0) return;
  const Strided<const float> bias{bias_.empty() ? nullptr : bias_.data(), 0};
  if (scales_.empty()) return floats_.multiply(inputs, rows, out, bias);

  thread_local Buffer<ByteQuad> quadBuffer;
  thread_local Buffer<ByteCoding> codingBuffer;
  const Strided<ByteQuad> rounded = quadBuffer.rows(rows, padded(inputs_) / 4);
  ByteCoding* codings = codingBuffer.reserve(rows);
  const Kernels& kernel = kernels();
  for (int row = 0; row < rows; ++row) {
    codings[row] = kernel.quantizeToBytes(inputs[row], inputs_, rounded[row]);
  }
  Product<ByteQuad> product = bytes_.product(rounded, rows, out, bias);
  product.scales = scales_.data();
  product.codings = codings;
  product.columnSums = columnSums_.data();
  product.backwards = backwards;
  kernel.multiplyBytes(product);
}

}  // namespace outscope
