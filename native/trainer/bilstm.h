#pragma once

#include <ATen/ATen.h>

#include <map>
#include <string>
#include <vector>

#include "trainer/batch.h"
#include "trainer/ops/ops.h"
#include "trainer/settings.h"

namespace outscope {

using NamedTensors = std::map<std::string, at::Tensor>;

// The papers' classifier: word vectors, bidirectional LSTM layers, the last layer's two final
// states, and a head.
class BiLstm {
 public:
  // Dropout's factors, drawn apart from the pass so that two views can share them. An undefined
  // one drops nothing.
  struct Masks {
    at::Tensor vectors;              // one row for each distinct token of the batch
    std::vector<at::Tensor> layers;  // at the input of each layer after the first
    at::Tensor features;
  };

  // With fresh weights.
  BiLstm(const TrainerSettings& settings, Path path, const at::Generator& generator);

  // By the names that lib/addon/network.ts gives. Frozen vectors are not among them.
  const NamedTensors& parameters() const { return parameters_; }

  Masks drawMasks(const Batch& batch, const at::Generator& generator) const;
  LayerInput embed(const Batch& batch) const;
  at::Tensor features(const Batch& batch, LayerInput input, const Masks& masks) const;
  at::Tensor logits(const at::Tensor& features, const Masks& masks) const;

 private:
  NetworkShape shape_;
  Dropout dropout_;
  Path path_;
  NamedTensors parameters_;
  at::Tensor vectors_;
  std::vector<LstmWeights> layers_;
  at::Tensor headWeight_;
  at::Tensor headBias_;
};

}  // namespace outscope
