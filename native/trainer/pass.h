#pragma once

#include "trainer/classifier.h"

namespace outscope {

// One forward and backward pass over a batch.
struct Pass {
  NamedTensors losses;     // each term before its weight
  NamedTensors gradients;  // of the weighted sum, for the parameters that it reaches
};

// `labels` are those of the batch's in-scope rows, which come first.
Pass runPass(const Classifier& network, const Classifier::View& view, const at::Tensor& labels,
             const Recipe& recipe);

}  // namespace outscope
