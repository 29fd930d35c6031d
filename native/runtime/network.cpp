#include "runtime/network.h"

#include "runtime/unit_length.h"

namespace outscope {
namespace {

Linear headOf(const NetworkShape& shape, const WeightViews& weights) {
  const int width = shape.featureSize();
  if (!shape.hasCosineHead()) return {weights, "head", shape.classes, width};

  MatrixView head = weights.matrix("head.weight", shape.classes, width);
  if (head.bytes.empty()) {
    std::vector<float> rows(head.floats.begin(), head.floats.end());
    scaleRowsToLength(rows, width, shape.cosineScale);
    head.floats = rows;
    return Linear(head);
  }
  // The bytes give each row's direction, and new scales give it its length.
  std::vector<float> scales(shape.classes);
  std::vector<float> row(width);
  for (int at = 0; at < shape.classes; ++at) {
    std::ranges::copy(head.part(at, shape.classes).bytes, row.begin());
    scales[at] = factorToLength(row, shape.cosineScale);
  }
  head.scales = scales;
  return Linear(head);
}

}  // namespace

std::vector<int> runCuts(const Ragged& texts) {
  // Enough to spread the cost of reading the weights; few enough for their projections (4 to 12 KiB
  // each) to stay in cache.
  constexpr int kTokensPerRun = 256;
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

Network::Encoder Network::encoderFor(const NetworkShape& shape, const WeightViews& weights) {
  shape.check();
  if (const auto* lstm = std::get_if<BiLstmShape>(&shape.encoder)) {
    return Encoder(std::in_place_type<ServedBiLstm>, *lstm, weights);
  }
  return ServedTransformer(std::get<TransformerShape>(shape.encoder), weights);
}

Network::Network(const NetworkShape& shape, const WeightViews& weights)
    : shape_(shape), encoder_(encoderFor(shape, weights)), head_(headOf(shape, weights)) {}

Network::Outputs Network::run(const Ragged& texts, int begin, int end) const {
  const int rows = end - begin;
  const int width = shape_.featureSize();
  Outputs outputs{std::vector<float>(static_cast<size_t>(rows) * shape_.classes),
                  std::vector<float>(static_cast<size_t>(rows) * width)};
  const Strided<float> features{outputs.features.data(), width};
  std::visit([&](const auto& encoder) { encoder.features(texts, begin, end, features); }, encoder_);
  if (shape_.hasCosineHead()) scaleRowsToLength(outputs.features, width);
  head_.apply(features, rows, {outputs.logits.data(), shape_.classes});
  return outputs;
}

}  // namespace outscope
