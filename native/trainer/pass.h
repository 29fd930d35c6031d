#pragma once

#include "trainer/bilstm.h"

namespace outscope {

// One forward and backward pass over a batch.
struct Pass {
  NamedTensors losses;     // each term before its weight
  NamedTensors gradients;  // of the weighted sum, for the parameters that it reaches
};

Pass runPass(const BiLstm& network, Path path, const Batch& batch, const BiLstm::Masks& masks,
             const Recipe& recipe);

}  // namespace outscope
