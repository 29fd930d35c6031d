#include "trainer/bilstm.h"

#include <unordered_map>

#include "trainer/device.h"

namespace outscope {
namespace {

// Some texts, as index tensors on the device.
struct PackedTexts {
  std::shared_ptr<const Packing> packing;
  at::Tensor tokens;       // [distinct tokens]
  at::Tensor sources;      // [positions]: which of `tokens` stands at each
  at::Tensor finalStates;  // [rows x directions]: the last state's row in [positions x directions]
  at::Tensor owners;       // [positions]: the row that each belongs to
};

at::Tensor allTokens(const Ragged& texts) {
  std::vector<int64_t> tokens;
  for (int row = 0; row < texts.size(); ++row) {
    tokens.insert(tokens.end(), texts[row].begin(), texts[row].end());
  }
  return at::tensor(tokens);
}

// The host lays the batch out, since cuDNN reads the step widths there, and the device gathers it.
PackedTexts pack(const Ragged& texts, std::span<const int32_t> rows, const at::Tensor& tokens) {
  const at::Device device = tokens.device();
  std::vector<int> lengths;
  for (const int32_t row : rows) {
    require(texts.length(row) > 0, "a training text needs a token");
    lengths.push_back(texts.length(row));
  }
  const auto packing = std::make_shared<const Packing>(lengths);

  std::vector<int64_t> distinct;  // a place in the corpus for each
  std::unordered_map<int32_t, int64_t> places(packing->positions());
  const std::vector<int64_t> placeOfEach = packing->gather([&](int row, int step) {
    const auto [entry, isNew] = places.try_emplace(texts[rows[row]][step], distinct.size());
    if (isNew) distinct.push_back(texts.offset(rows[row]) + step);
    return entry->second;
  });

  std::vector<int64_t> finals(rows.size() * kDirections);
  for (int slot = 0; slot < packing->slots(); ++slot) {
    const size_t row = packing->rowIn(slot);
    finals[row * kDirections] = int64_t{packing->position(lengths[row] - 1, slot)} * kDirections;
    finals[row * kDirections + 1] = int64_t{packing->position(0, slot)} * kDirections + 1;
  }
  const auto owners = packing->gather([](int row, int /*step*/) { return int64_t{row}; });
  return {packing, tokens.index_select(0, upload(distinct, device)), upload(placeOfEach, device),
          upload(finals, device), upload(owners, device)};
}

// [rows, features], from the last layer's states: [positions, features].
at::Tensor pooled(Path path, const at::Tensor& states, const PackedTexts& texts,
                  const BiLstmShape& shape) {
  if (shape.poolsMax) return largestStates(path, states, texts.owners, texts.packing->slots());
  return states.reshape({-1, shape.hiddenSize})
      .index_select(0, texts.finalStates)
      .reshape({-1, shape.featureSize()});
}

}  // namespace

BiLstm::BiLstm(const TrainerSettings& settings, Path path, Parameters& parameters,
               const Ragged& corpus)
    : shape_(std::get<BiLstmShape>(settings.shape.encoder)),
      dropout_(settings.dropout),
      path_(path),
      precision_(settings.mixedPrecision ? Precision::Mixed : Precision::Single),
      tokens_(allTokens(corpus).to(parameters.device)) {
  const std::array<int64_t, 2> table{shape_.vocabulary, shape_.vectorSize};
  vectors_ = settings.trainsVectors ? parameters.tuned("vectors", table)
                                    : parameters.frozen("vectors", table);
  const int gates = shape_.gateSize();
  const int hidden = shape_.hiddenSize;
  for (int layer = 0; layer < shape_.layers; ++layer) {
    const auto fresh = [&](const char* part, at::IntArrayRef sizes) {
      return parameters.fresh(BiLstmShape::weightName(layer, part), sizes, hidden);
    };
    layers_.push_back({fresh("input", {kDirections, gates, shape_.inputSize(layer)}),
                       fresh("recurrent", {kDirections, gates, hidden}),
                       fresh("bias", {kDirections, gates})});
  }
}

Encoding BiLstm::prepare(const Ragged& texts, std::span<const int32_t> rows,
                         const MaskSource& masks) const {
  const PackedTexts batch = pack(texts, rows, tokens_);
  // A token that a batch repeats loses the same dimensions each time. Every text still sees dropout
  // at the stated rate, and the token is projected once.
  at::Tensor vectorMask = masks.draw(batch.tokens.size(0), shape_.vectorSize, dropout_.vectors);
  // A dropped word reads as an unknown one, a zero vector, so the others are not scaled up.
  const at::Tensor kept = masks.draw(batch.tokens.size(0), 1, dropout_.words);
  if (kept.defined()) vectorMask = masked(kept.sign_(), vectorMask);
  std::vector<at::Tensor> layerMasks(layers_.size());
  for (size_t layer = 1; layer < layers_.size(); ++layer) {
    layerMasks[layer] =
        masks.draw(batch.packing->positions(), shape_.featureSize(), dropout_.layers);
  }

  const auto features = [=, this](LayerInput input) {
    if (vectorMask.defined()) {
      const bool isExpanded = !input.sources.defined();
      input.values =
          input.values * (isExpanded ? vectorMask.index_select(0, batch.sources) : vectorMask);
    }
    at::Tensor states = lstmLayer(path_, input, layers_[0], batch.packing, precision_);
    for (size_t layer = 1; layer < layers_.size(); ++layer) {
      states = lstmLayer(path_, {masked(states, layerMasks[layer]), {}}, layers_[layer],
                         batch.packing, precision_);
    }
    return pooled(path_, states, batch, shape_);
  };
  return {{vectors_.index_select(0, batch.tokens), batch.sources}, features};
}

}  // namespace outscope
