#include "runtime/transformer.h"

#include "kernels/attention.h"

namespace outscope {
namespace {

TransformerShape checked(const TransformerShape& shape) {
  shape.check();
  return shape;
}

}  // namespace

ServedTransformer::ServedTransformer(const TransformerShape& shape, const WeightViews& weights)
    : shape_(checked(shape)),
      vectors_(weights, shape.vocabulary, shape.width),
      positions_(weights.copy("positions", int64_t{shape.positions} * shape.width)) {
  const int width = shape.width;
  const auto norm = [&](const std::string& name) {
    return Norm{weights.copy(name + ".weight", width), weights.copy(name + ".bias", width)};
  };
  norm_ = norm("norm");
  if (shape.hasDistanceBias) {
    distanceBias_ = weights.copy("distanceBias", int64_t{shape.heads} * shape.distances());
  }
  for (int layer = 0; layer < shape.layers; ++layer) {
    const auto name = [&](const char* part) { return TransformerShape::weightName(layer, part); };
    layers_.push_back({.attend = {weights, name("attend"), 3 * width, width},
                       .mix = {weights, name("mix"), width, width},
                       .mixNorm = norm(name("mixNorm")),
                       .expand = {weights, name("expand"), shape.innerWidth, width},
                       .contract = {weights, name("contract"), width, shape.innerWidth},
                       .contractNorm = norm(name("contractNorm"))});
  }
}

void ServedTransformer::states(const Ragged& texts, int begin, int end, Strided<float> out) const {
  thread_local Buffer<float> wideBuffer;
  thread_local Buffer<float> attendedBuffer;
  thread_local Buffer<float> addedBuffer;

  const int width = shape_.width;
  const int tokens = texts.offset(end) - texts.offset(begin);
  const auto startOf = [&](int text) { return texts.offset(text) - texts.offset(begin); };
  // For the queries, keys and values, and then for the feed-forward block.
  const Strided<float> wide = wideBuffer.rows(tokens, std::max(3 * width, shape_.innerWidth));
  const Strided<float> attended = attendedBuffer.rows(tokens, width);
  const Strided<float> added = addedBuffer.rows(tokens, width);

  for (int text = begin; text < end; ++text) {
    const Strided<float> rows = out.from(startOf(text));
    for (int at = 0; at < texts.length(text); ++at) vectors_.read(texts[text][at], rows[at]);
    addAndNorm(norm_, rows, {positions_.data(), width}, texts.length(text));
  }
  for (const Layer& layer : layers_) {
    layer.attend.apply(out, tokens, wide);
    for (int text = begin; text < end; ++text) {
      attendWithin(texts.length(text), wide.from(startOf(text)), attended.from(startOf(text)));
    }
    layer.mix.apply(attended, tokens, added);
    addAndNorm(layer.mixNorm, out, added, tokens);

    layer.expand.apply(out, tokens, wide);
    for (int token = 0; token < tokens; ++token) {
      kernels().gelu(wide[token], shape_.innerWidth, wide[token], nullptr);
    }
    layer.contract.apply(wide, tokens, added);
    addAndNorm(layer.contractNorm, out, added, tokens);
  }
}

void ServedTransformer::features(const Ragged& texts, int begin, int end,
                                 Strided<float> out) const {
  thread_local Buffer<float> stateBuffer;
  const int width = shape_.width;
  const Strided<float> all = stateBuffer.rows(texts.offset(end) - texts.offset(begin), width);
  states(texts, begin, end, all);
  for (int text = begin; text < end; ++text) {
    const Strided<const float> rows = all.from(texts.offset(text) - texts.offset(begin));
    const int pooled = shape_.poolsFirst ? 1 : texts.length(text);
    const float share = 1 / static_cast<float>(pooled);
    float* mean = out[text - begin];
    for (int token = 0; token < pooled; ++token) {
      for (int at = 0; at < width; ++at) mean[at] += share * rows[token][at];
    }
  }
}

void ServedTransformer::addAndNorm(const Norm& norm, Strided<float> states,
                                   Strided<const float> added, int rows) const {
  for (int row = 0; row < rows; ++row) {
    kernels().layerNorm({.size = shape_.width,
                         .values = states[row],
                         .residual = added[row],
                         .weight = norm.weight.data(),
                         .bias = norm.bias.data(),
                         .epsilon = shape_.normEpsilon});
  }
}

void ServedTransformer::attendWithin(int length, Strided<const float> projected,
                                     Strided<float> out) const {
  thread_local Buffer<float> weightBuffer;
  float* weights = weightBuffer.reserve(attentionWeightCount(length));
  for (int head = 0; head < shape_.heads; ++head) {
    headOf(shape_, head, length, projected, distanceBias_.data(), weights)
        .forward(out.from(0, ptrdiff_t{head} * shape_.headSize()));
  }
}

}  // namespace outscope
