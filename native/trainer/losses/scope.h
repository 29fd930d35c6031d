#pragma once

#include "trainer/losses/loss.h"

namespace outscope {

// The logistic loss of telling the two kinds of row apart by their energy, about `boundary`:
// mean softplus(E_in - boundary) + mean softplus(boundary - E_out).
inline at::Tensor scopeLoss(const LossTerm& term, const LossInput& input) {
  const at::Tensor beyond = energy(input.path, input.logits, 1) - term["boundary"];
  return meanOrZero(at::softplus(input.inScope(beyond))) +
         meanOrZero(at::softplus(-input.outOfScope(beyond)));
}

}  // namespace outscope
