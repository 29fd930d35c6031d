#include "runtime/bilstm.h"

namespace outscope {
namespace {

// A layer's tensor of [directions, gates, width].
std::span<const float> layerWeight(const BiLstmShape& shape, const WeightViews& weights, int layer,
                                   const char* part, int64_t width) {
  return weights.view(BiLstmShape::weightName(layer, part), width * kDirections * shape.gateSize());
}

}  // namespace

ServedBiLstm::ServedBiLstm(const BiLstmShape& shape, const WeightViews& weights)
    : shape_(shape),
      firstProjection_(shape, TokenTable(weights, shape.vocabulary, shape.vectorSize),
                       layerWeight(shape, weights, 0, "input", shape.vectorSize).data(),
                       layerWeight(shape, weights, 0, "bias", 1)),
      noGates_(shape.gateSize()) {
  const int gates = shape.gateSize();
  const int width = shape.featureSize();
  for (int layer = 0; layer < shape.layers; ++layer) {
    const auto recurrent = layerWeight(shape, weights, layer, "recurrent", shape.hiddenSize);
    recurrent_.emplace_back(recurrent.data(), gates, shape.hiddenSize);
    recurrent_.emplace_back(recurrent.data() + recurrent.size() / 2, gates, shape.hiddenSize);
    if (layer == 0) continue;
    const auto input = layerWeight(shape, weights, layer, "input", width);
    const auto bias = layerWeight(shape, weights, layer, "bias", 1);
    laterProjections_.push_back(
        {QuantizedMatrix(input.data(), kDirections * gates, width), {bias.begin(), bias.end()}});
  }
}

void ServedBiLstm::features(const Ragged& texts, int begin, int end,
                            Strided<float> features) const {
  thread_local Buffer<float> projectionBuffer;
  thread_local Buffer<Int16Pair> stateBuffer;

  const int rows = end - begin;
  std::vector<int> lengths(rows);
  for (int row = 0; row < rows; ++row) lengths[row] = texts.length(begin + row);
  const Packing packing(lengths);
  const int positions = packing.positions();
  const int width = shape_.featureSize();
  const int gates = kDirections * shape_.gateSize();

  // A layer's states can replace its input, which has been projected by then.
  const Strided<Int16Pair> states{stateBuffer.reserve(static_cast<size_t>(positions) * width / 2),
                                  width / 2};

  const auto tokens = packing.gather([&](int row, int step) { return texts[begin + row][step]; });
  std::vector<const float*> projected = firstProjection_.of(tokens, projectionBuffer);
  for (int layer = 0; layer < shape_.layers; ++layer) {
    if (layer > 0) {
      const Projection& projection = laterProjections_[layer - 1];
      const Strided<float> out{projectionBuffer.reserve(static_cast<size_t>(positions) * gates),
                               gates};
      projection.weights.multiply(states, positions, out, {projection.bias.data(), 0});
      for (int position = 0; position < positions; ++position) projected[position] = out[position];
    }
    for (int direction = 0; direction < kDirections; ++direction) {
      const int column = direction * shape_.hiddenSize;
      walk(packing, layer, direction, projected, states.from(0, column / 2),
           features.from(0, column));
    }
  }
}

// Each step writes to its rows of `features`, so what remains is each row's last or largest state.
void ServedBiLstm::walk(const Packing& packing, int layer, int direction,
                        std::span<const float* const> projected, Strided<Int16Pair> states,
                        Strided<float> features) const {
  thread_local Buffer<float> gateBuffer;
  thread_local Buffer<float> cellBuffer;
  thread_local Buffer<float> hiddenBuffer;

  const Kernels& kernel = kernels();
  const int size = shape_.hiddenSize;
  const int gateSize = shape_.gateSize();
  const size_t slots = packing.slots();
  const Strided<float> gates{gateBuffer.reserve(slots * gateSize), gateSize};
  const Strided<float> cells{cellBuffer.reserve(slots * size), size};
  float* hidden = hiddenBuffer.reserve(size);
  const QuantizedMatrix& recurrent = recurrent_[layer * kDirections + direction];

  for (int turn = 0; turn < packing.steps(); ++turn) {
    const Packing::Step step = packing.walk(direction, turn);
    recurrent.multiply(states.from(step.previous), step.carried, gates);
    for (int slot = 0; slot < step.slots; ++slot) {
      const bool carried = slot < step.carried;
      kernel.cellForward({.size = size,
                          .projected = projected[step.begin + slot] + direction * gateSize,
                          .recurrent = carried ? gates[slot] : noGates_.data(),
                          .cellBefore = carried ? cells[slot] : noGates_.data(),
                          .gates = gates[slot],
                          .cell = cells[slot],
                          .hidden = hidden});
      kernel.quantize(hidden, size / 2, kStateScale, states[step.begin + slot]);
      if (layer + 1 < shape_.layers) continue;
      float* pooled = features[packing.rowIn(slot)];
      if (shape_.poolsMax && carried) {
        std::transform(hidden, hidden + size, pooled, pooled, std::ranges::max);
      } else {
        std::copy_n(hidden, size, pooled);
      }
    }
  }
}

}  // namespace outscope
