#include "runtime/bilstm.h"

namespace outscope {
namespace {

// A layer's matrix of [directions x gates, width].
MatrixView layerMatrix(const BiLstmShape& shape, const WeightViews& weights, int layer,
                       const char* part, int width) {
  return weights.matrix(BiLstmShape::weightName(layer, part), kDirections * shape.gateSize(),
                        width);
}

Linear inputProjection(const BiLstmShape& shape, const WeightViews& weights, int layer) {
  const MatrixView matrix = layerMatrix(shape, weights, layer, "input", shape.inputSize(layer));
  return Linear(matrix, weights.view(BiLstmShape::weightName(layer, "bias"), matrix.rows));
}

}  // namespace

ServedBiLstm::ServedBiLstm(const BiLstmShape& shape, const WeightViews& weights)
    : shape_(shape),
      firstProjection_(shape, TokenTable(weights, shape.vocabulary, shape.vectorSize),
                       inputProjection(shape, weights, 0)),
      noGates_(shape.gateSize()) {
  for (int layer = 0; layer < shape.layers; ++layer) {
    const MatrixView both = layerMatrix(shape, weights, layer, "recurrent", shape.hiddenSize);
    for (int direction = 0; direction < kDirections; ++direction) {
      recurrent_.emplace_back(both.part(direction, kDirections));
    }
    if (layer > 0) laterProjections_.push_back(inputProjection(shape, weights, layer));
  }
}

void ServedBiLstm::features(const Ragged& texts, int begin, int end,
                            Strided<float> features) const {
  thread_local Buffer<float> projectionBuffer;
  thread_local Buffer<float> stateBuffer;

  const int rows = end - begin;
  std::vector<int> lengths(rows);
  for (int row = 0; row < rows; ++row) lengths[row] = texts.length(begin + row);
  const Packing packing(lengths);
  const int positions = packing.positions();
  // A layer's states can replace its input, which has been projected by then.
  const Strided<float> states = stateBuffer.rows(positions, shape_.featureSize());

  const auto tokens = packing.gather([&](int row, int step) { return texts[begin + row][step]; });
  std::vector<const float*> projected = firstProjection_.of(tokens, projectionBuffer);
  for (int layer = 0; layer < shape_.layers; ++layer) {
    if (layer > 0) {
      const Strided<float> out =
          projectionBuffer.rows(positions, ptrdiff_t{kDirections} * shape_.gateSize());
      laterProjections_[layer - 1].apply(states, positions, out);
      for (int position = 0; position < positions; ++position) projected[position] = out[position];
    }
    for (int direction = 0; direction < kDirections; ++direction) {
      const int column = direction * shape_.hiddenSize;
      walk(packing, layer, direction, projected, states.from(0, column));
      if (layer + 1 < shape_.layers) continue;
      pool(packing, direction, states.from(0, column), features.from(0, column));
    }
  }
}

void ServedBiLstm::walk(const Packing& packing, int layer, int direction,
                        std::span<const float* const> projected, Strided<float> states) const {
  thread_local Buffer<float> gateBuffer;
  thread_local Buffer<float> cellBuffer;

  const Kernels& kernel = kernels();
  const int size = shape_.hiddenSize;
  const int gateSize = shape_.gateSize();
  const Strided<float> gates = gateBuffer.rows(packing.slots(), gateSize);
  const Strided<float> cells = cellBuffer.rows(packing.slots(), size);
  const Linear& recurrent = recurrent_[layer * kDirections + direction];

  for (int turn = 0; turn < packing.steps(); ++turn) {
    const Packing::Step step = packing.walk(direction, turn);
    const auto projectedAt = [&](int at) { return projected[at] + direction * gateSize; };
    const int nextBegin = packing.walk(direction, std::min(turn + 1, packing.steps() - 1)).begin;
    recurrent.apply(states.from(step.previous), step.carried, gates, /*backwards=*/turn % 2 == 0);
    for (int slot = 0; slot < step.slots; ++slot) {
      const bool carried = slot < step.carried;
      kernel.cellForward(
          {.size = size,
           .projected = projectedAt(step.begin + slot),
           .recurrent = carried ? gates[slot] : noGates_.data(),
           .cellBefore = carried ? cells[slot] : noGates_.data(),
           .gates = gates[slot],
           .cell = cells[slot],
           .hidden = states[step.begin + slot],
           .upcoming = projectedAt(slot + 1 < step.slots ? step.begin + slot + 1 : nextBegin)});
    }
  }
}

// Each step writes to its rows of `features`, so what remains is each row's last or largest state.
void ServedBiLstm::pool(const Packing& packing, int direction, Strided<const float> states,
                        Strided<float> features) const {
  const int size = shape_.hiddenSize;
  for (int turn = 0; turn < packing.steps(); ++turn) {
    const Packing::Step step = packing.walk(direction, turn);
    for (int slot = 0; slot < step.slots; ++slot) {
      const float* state = states[step.begin + slot];
      float* pooled = features[packing.rowIn(slot)];
      if (shape_.poolsMax && slot < step.carried) {
        std::transform(state, state + size, pooled, pooled,
                       [](float a, float b) { return a > b ? a : b; });
      } else {
        std::copy_n(state, size, pooled);
      }
    }
  }
}

}  // namespace outscope
