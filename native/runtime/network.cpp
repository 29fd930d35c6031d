#include "runtime/network.h"

#include <cmath>

#include "runtime/unit_length.h"

namespace outscope {
namespace {

// Enough tokens to spread the cost of reading the weights; few enough for their projections
// (4 KiB each at the papers' size) to stay in cache.
constexpr int kTokensPerRun = 256;

NetworkShape checked(const NetworkShape& shape, const WeightViews& weights) {
  shape.check();
  for (const auto& [name, values] : weights) {
    // With no early exit, this vectorises.
    unsigned faults = 0;
    for (const float value : values) faults |= static_cast<unsigned>(!std::isfinite(value));
    require(faults == 0, "every weight must be finite");
  }
  return shape;
}

// A layer's tensor of [directions, gates, width].
std::span<const float> layerWeight(const NetworkShape& shape, const WeightViews& weights, int layer,
                                   const char* part, int64_t width) {
  return weightNamed(weights, layerWeightName(layer, part), width * kDirections * shape.gateSize());
}

}  // namespace

Network::Network(const NetworkShape& shape, const WeightViews& weights)
    : shape_(checked(shape, weights)),
      firstProjection_(
          shape, weightNamed(weights, "vectors", int64_t{shape.vocabulary} * shape.vectorSize),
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

  const auto stored = weightNamed(weights, "head.weight", int64_t{shape.classes} * width);
  std::vector<float> head(stored.begin(), stored.end());
  headBias_.resize(shape.classes);
  if (shape.hasCosineHead()) {
    scaleRowsToLength(head, width, shape.cosineScale);
  } else {
    std::ranges::copy(weightNamed(weights, "head.bias", shape.classes), headBias_.begin());
  }
  head_.packTransposed(width, shape.classes, {head.data(), width});
}

std::vector<int> Network::cuts(const Ragged& texts) {
  std::vector<int> cuts{0};
  int tokens = 0;
  for (int text = 0; text < texts.size(); ++text) {
    tokens += std::max(1, texts.length(text));
    if (tokens < kTokensPerRun && text + 1 < texts.size()) continue;
    cuts.push_back(text + 1);
    tokens = 0;
  }
  return cuts;
}

Network::Outputs Network::run(const Ragged& texts, int begin, int end) const {
  thread_local Buffer<float> projectionBuffer;
  thread_local Buffer<Int16Pair> stateBuffer;

  const int rows = end - begin;
  std::vector<int> lengths(rows);
  for (int row = 0; row < rows; ++row) lengths[row] = texts.length(begin + row);
  const Packing packing(lengths);
  const int positions = packing.positions();
  const int width = shape_.featureSize();
  const int gates = kDirections * shape_.gateSize();

  Outputs outputs{std::vector<float>(static_cast<size_t>(rows) * shape_.classes),
                  std::vector<float>(static_cast<size_t>(rows) * width)};
  const Strided<float> features{outputs.features.data(), width};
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

  if (shape_.hasCosineHead()) scaleRowsToLength(outputs.features, width);
  head_.multiply(features, rows, {outputs.logits.data(), shape_.classes}, {headBias_.data(), 0});
  return outputs;
}

// Each step overwrites its rows of `finalStates`, so what remains is each row's last state.
void Network::walk(const Packing& packing, int layer, int direction,
                   std::span<const float* const> projected, Strided<Int16Pair> states,
                   Strided<float> finalStates) const {
  thread_local Buffer<float> gateBuffer;
  thread_local Buffer<float> cellBuffer;

  const Kernels& kernel = kernels();
  const int size = shape_.hiddenSize;
  const int gateSize = shape_.gateSize();
  const size_t slots = packing.slots();
  const Strided<float> gates{gateBuffer.reserve(slots * gateSize), gateSize};
  const Strided<float> cells{cellBuffer.reserve(slots * size), size};
  const QuantizedMatrix& recurrent = recurrent_[layer * kDirections + direction];

  for (int turn = 0; turn < packing.steps(); ++turn) {
    const Packing::Step step = packing.walk(direction, turn);
    recurrent.multiply(states.from(step.previous), step.carried, gates);
    for (int slot = 0; slot < step.slots; ++slot) {
      const bool carried = slot < step.carried;
      float* hidden = finalStates[packing.rowIn(slot)];
      kernel.cellForward({.size = size,
                          .projected = projected[step.begin + slot] + direction * gateSize,
                          .recurrent = carried ? gates[slot] : noGates_.data(),
                          .cellBefore = carried ? cells[slot] : noGates_.data(),
                          .gates = gates[slot],
                          .cell = cells[slot],
                          .hidden = hidden});
      kernel.quantize(hidden, size / 2, kStateScale, states[step.begin + slot]);
    }
  }
}

}  // namespace outscope
