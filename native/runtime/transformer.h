#pragma once

#include "runtime/linear.h"
#include "runtime/token_table.h"

namespace outscope {

// A BERT-style encoder, packed for inference; lib/addon/network.ts has its formulas. Texts lie end
// to end, with no padding. Safe to share between threads.
class ServedTransformer {
 public:
  ServedTransformer(const TransformerShape& shape, const WeightViews& weights);

  const TransformerShape& shape() const { return shape_; }

  // The last layer's state at each token of the texts [begin, end): [tokens, width].
  void states(const Ragged& texts, int begin, int end, Strided<float> out) const;
  // [texts, width]; `out` starts as zeros.
  void features(const Ragged& texts, int begin, int end, Strided<float> out) const;

 private:
  struct Norm {
    std::vector<float> weight;
    std::vector<float> bias;
  };
  struct Layer {
    Linear attend;
    Linear mix;
    Norm mixNorm;
    Linear expand;
    Linear contract;
    Norm contractNorm;
  };

  void addAndNorm(const Norm& norm, Strided<float> states, Strided<const float> added,
                  int rows) const;
  void attendWithin(int length, Strided<const float> projected, Strided<float> out) const;

  TransformerShape shape_;
  TokenTable vectors_;
  std::vector<float> positions_;
  std::vector<float> distanceBias_;
  Norm norm_;
  std::vector<Layer> layers_;
};

}  // namespace outscope
