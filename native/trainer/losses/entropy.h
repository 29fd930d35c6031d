#pragma once

#include "trainer/losses/loss.h"

namespace outscope {

// Minus the mean entropy of the prediction on out-of-scope rows (Zheng et al. 2020).
inline at::Tensor entropyLoss(const LossTerm& /*term*/, const LossInput& input) {
  const at::Tensor logProbabilities = at::log_softmax(input.outOfScope(input.logits), 1);
  return meanOrZero((logProbabilities.exp() * logProbabilities).sum(1));
}

}  // namespace outscope
