#include "trainer/bilstm.h"

#include <cmath>
#include <limits>

#include "trainer/ops/unit_rows.h"

namespace outscope {
namespace {

at::Tensor masked(const at::Tensor& values, const at::Tensor& mask) {
  return mask.defined() ? values * mask : values;
}

// 0 at `rate`, else 1 / (1 - rate). bernoulli_ spends 64 random bits on each value, where 16 will
// do.
at::Tensor dropoutFactors(int64_t rows, int64_t columns, float rate,
                          const at::Generator& generator) {
  const at::Tensor bits =
      at::empty({(rows * columns + 3) / 4}, at::dtype(at::kLong).device(generator.device()))
          .random_(std::numeric_limits<int64_t>::min(), std::nullopt, generator);
  const at::Tensor draws = bits.view(at::kShort).slice(0, 0, rows * columns).to(at::kFloat);
  return draws.ge_(rate * 65536 - 32768).div_(1 - rate).view({rows, columns});
}

}  // namespace

BiLstm::BiLstm(const TrainerSettings& settings, Path path, const at::Generator& generator)
    : shape_(settings.shape),
      dropout_(settings.dropout),
      path_(path),
      vectors_(at::tensor(settings.vectors)
                   .reshape({shape_.vocabulary, shape_.vectorSize})
                   .to(generator.device())) {
  if (settings.trainsVectors) parameters_["vectors"] = vectors_.requires_grad_();

  // PyTorch's initialisation: uniform within 1 / sqrt(fan).
  const auto fresh = [&](const std::string& name, at::IntArrayRef sizes, int fan) {
    const double bound = 1 / std::sqrt(fan);
    at::Tensor values = at::empty(sizes, vectors_.options()).uniform_(-bound, bound, generator);
    return parameters_[name] = values.requires_grad_();
  };
  const int gates = shape_.gateSize();
  const int hidden = shape_.hiddenSize;
  for (int layer = 0; layer < shape_.layers; ++layer) {
    layers_.push_back(
        {fresh(layerWeightName(layer, "input"), {kDirections, gates, shape_.inputSize(layer)},
               hidden),
         fresh(layerWeightName(layer, "recurrent"), {kDirections, gates, hidden}, hidden),
         fresh(layerWeightName(layer, "bias"), {kDirections, gates}, hidden)});
  }
  const int width = shape_.featureSize();
  headWeight_ = fresh("head.weight", {shape_.classes, width}, width);
  headBias_ = shape_.hasCosineHead() ? at::zeros({shape_.classes}, vectors_.options())
                                     : fresh("head.bias", {shape_.classes}, width);
}

// A token that a batch repeats loses the same dimensions each time. Every text still sees dropout
// at the stated rate, and the token is projected once.
BiLstm::Masks BiLstm::drawMasks(const Batch& batch, const at::Generator& generator) const {
  const auto draw = [&](int64_t rows, int64_t columns, float rate) {
    if (rate == 0) return at::Tensor();
    return dropoutFactors(rows, columns, rate, generator);
  };
  Masks masks;
  masks.vectors = draw(batch.tokens.size(0), shape_.vectorSize, dropout_.vectors);
  if (dropout_.words > 0) {
    // A dropped word reads as an unknown one, a zero vector, so the others are not scaled up.
    const at::Tensor kept = draw(batch.tokens.size(0), 1, dropout_.words).sign_();
    masks.vectors = masked(kept, masks.vectors);
  }
  for (int layer = 1; layer < shape_.layers; ++layer) {
    masks.layers.push_back(draw(batch.packing->positions(), shape_.featureSize(), dropout_.layers));
  }
  masks.features = draw(batch.packing->slots(), shape_.featureSize(), dropout_.features);
  return masks;
}

LayerInput BiLstm::embed(const Batch& batch) const {
  return {vectors_.index_select(0, batch.tokens), batch.sources};
}

at::Tensor BiLstm::features(const Batch& batch, LayerInput input, const Masks& masks) const {
  if (masks.vectors.defined()) {
    const bool isExpanded = !input.sources.defined();
    input.values =
        input.values * (isExpanded ? masks.vectors.index_select(0, batch.sources) : masks.vectors);
  }
  at::Tensor states = lstmLayer(path_, input, layers_[0], batch.packing);
  for (size_t layer = 1; layer < layers_.size(); ++layer) {
    if (!masks.layers.empty()) states = masked(states, masks.layers[layer - 1]);
    states = lstmLayer(path_, {states, {}}, layers_[layer], batch.packing);
  }
  const at::Tensor joined = states.reshape({-1, shape_.hiddenSize})
                                .index_select(0, batch.finalStates)
                                .reshape({-1, shape_.featureSize()});
  return shape_.hasCosineHead() ? unitRows(joined) : joined;
}

at::Tensor BiLstm::logits(const at::Tensor& features, const Masks& masks) const {
  const at::Tensor weight =
      shape_.hasCosineHead() ? unitRows(headWeight_) * shape_.cosineScale : headWeight_;
  return affine(path_, masked(features, masks.features), weight, headBias_);
}

}  // namespace outscope
