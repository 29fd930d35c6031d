#pragma once

#include <span>
#include <vector>

#include "runtime/token_projections.h"

namespace outscope {

// A trained BiLSTM encoder, packed for inference. Safe to share between threads.
class ServedBiLstm {
 public:
  ServedBiLstm(const BiLstmShape& shape, const WeightViews& weights);

  // [texts, featureSize] for the texts [begin, end); an empty text leaves its row as it is.
  void features(const Ragged& texts, int begin, int end, Strided<float> features) const;

 private:
  void walk(const Packing& packing, int layer, int direction,
            std::span<const float* const> projected, Strided<float> states) const;
  void pool(const Packing& packing, int direction, Strided<const float> states,
            Strided<float> features) const;

  BiLstmShape shape_;
  TokenProjections firstProjection_;
  std::vector<Linear> laterProjections_;  // by layer, from the second
  std::vector<Linear> recurrent_;         // by layer, then direction
  std::vector<float> noGates_;            // the share of a zero state
};

}  // namespace outscope
