#include "trainer/transformer.h"

#include "trainer/device.h"

namespace outscope {

Transformer::Transformer(const TrainerSettings& settings, Path path, Parameters& parameters,
                         Corpus& corpus)
    : shape_(std::get<TransformerShape>(settings.shape.encoder)),
      dropout_(settings.dropout),
      path_(path),
      precision_(settings.mixedPrecision && suitsBFloat16(parameters.device) ? Precision::Mixed
                                                                             : Precision::Single) {
  const int width = shape_.width;
  const int64_t tokens = corpus.texts.offset(corpus.texts.size());
  require(std::ssize(corpus.states) == tokens * width, "every token needs its state");
  require(settings.frozenLayers >= 0 && settings.frozenLayers <= shape_.layers,
          "only a network's own layers can be frozen");
  states_ = at::from_blob(corpus.states.data(), {tokens, width}).to(parameters.device);
  if (shape_.hasDistanceBias) {
    distanceBias_ = parameters.frozen("distanceBias", {shape_.heads, shape_.distances()});
  }
  for (int layer = settings.frozenLayers; layer < shape_.layers; ++layer) {
    const auto tuned = [&](const char* part, at::IntArrayRef sizes) {
      const std::string name = TransformerShape::weightName(layer, part);
      return Weighted{parameters.tuned(name + ".weight", sizes),
                      parameters.tuned(name + ".bias", {sizes[0]})};
    };
    layers_.push_back({.attend = tuned("attend", {int64_t{3} * width, width}),
                       .mix = tuned("mix", {width, width}),
                       .mixNorm = tuned("mixNorm", {width}),
                       .expand = tuned("expand", {shape_.innerWidth, width}),
                       .contract = tuned("contract", {width, shape_.innerWidth}),
                       .contractNorm = tuned("contractNorm", {width})});
  }
}

at::Tensor Transformer::run(const Layer& layer, at::Tensor states, const Attention& attention,
                            const LayerMasks& masks) const {
  const auto project = [&](const Weighted& part, const at::Tensor& inputs) {
    return affine(path_, inputs, part.weight, part.bias, precision_);
  };
  const auto addAndNorm = [&](const Weighted& norm, const at::Tensor& added,
                              const at::Tensor& mask) {
    const at::Tensor sum = mask.defined() ? states.addcmul(added, mask) : states + added;
    return at::layer_norm(sum, {shape_.width}, norm.weight, norm.bias, shape_.normEpsilon);
  };
  const at::Tensor attended = attention(project(layer.attend, states));
  states = addAndNorm(layer.mixNorm, project(layer.mix, attended), masks.mixed);
  const at::Tensor inner = gelu(path_, project(layer.expand, states));
  return addAndNorm(layer.contractNorm, project(layer.contract, inner), masks.contracted);
}

Encoding Transformer::prepare(const Ragged& texts, std::span<const int32_t> rows,
                              const MaskSource& masks) const {
  TextSpans spans{{0}};
  std::vector<int64_t> sources;  // each token's place in the corpus
  std::vector<int64_t> owners;   // and its text's in the batch
  std::vector<float> shares;     // and its weight in the pooling
  for (const int32_t row : rows) {
    const int length = texts.length(row);
    const int pooled = shape_.poolsFirst ? 1 : length;
    for (int at = 0; at < length; ++at) {
      sources.push_back(texts.offset(row) + at);
      owners.push_back(spans.size());
      shares.push_back(at < pooled ? 1 / static_cast<float>(pooled) : 0);
    }
    spans.offsets.push_back(std::ssize(sources));
  }
  const auto draw = [&](float rate) { return masks.draw(std::ssize(sources), shape_.width, rate); };
  const at::Tensor inputMask = draw(dropout_.vectors);
  std::vector<LayerMasks> layerMasks(layers_.size());
  for (LayerMasks& each : layerMasks) each = {draw(dropout_.layers), draw(dropout_.layers)};

  const at::Device device = states_.device();
  const Attention attention = attentionWithin(path_, spans, distanceBias_, shape_, device);
  const auto features = [=, this, owners = upload(owners, device),
                         shares = upload(shares, device)](const LayerInput& input) {
    at::Tensor states = masked(input.values, inputMask);
    for (size_t layer = 0; layer < layers_.size(); ++layer) {
      states = run(layers_[layer], states, attention, layerMasks[layer]);
    }
    return sumRows(states * shares.unsqueeze(1), owners, spans.size());
  };
  return {{states_.index_select(0, upload(sources, device)), {}}, features};
}

}  // namespace outscope
