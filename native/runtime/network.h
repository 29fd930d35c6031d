#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "kernels/network_data.h"
#include "runtime/quantized_matrix.h"
#include "runtime/token_projections.h"

namespace outscope {

using WeightViews = std::map<std::string, std::span<const float>>;

// A trained BiLSTM classifier, packed for inference. Safe to share between threads.
class Network {
 public:
  struct Outputs {
    std::vector<float> logits;    // [rows, classes]
    std::vector<float> features;  // [rows, featureSize]
  };

  Network(const NetworkShape& shape, const WeightViews& weights);

  const NetworkShape& shape() const { return shape_; }

  // Where to cut `texts` into runs whose working set suits the cache: 0, ..., texts.size().
  static std::vector<int> cuts(const Ragged& texts);

  Outputs run(const Ragged& texts, int begin, int end) const;

 private:
  struct Projection {
    QuantizedMatrix weights;
    std::vector<float> bias;
  };

  void walk(const Packing& packing, int layer, int direction,
            std::span<const float* const> projected, Strided<Int16Pair> states,
            Strided<float> finalStates) const;

  NetworkShape shape_;
  TokenProjections firstProjection_;
  std::vector<Projection> laterProjections_;  // by layer, from the second
  std::vector<QuantizedMatrix> recurrent_;    // by layer, then direction
  PackedMatrix<float> head_;
  std::vector<float> headBias_;
  std::vector<float> noGates_;  // the share of a zero state
};

}  // namespace outscope
