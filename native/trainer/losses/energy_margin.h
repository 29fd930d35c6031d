#pragma once

#include "trainer/losses/loss.h"

namespace outscope {

// The mean over (in, out) pairs of max(0, margin + E_in - E_out) (Wu et al. 2022, equation 4).
inline at::Tensor energyMarginLoss(const LossTerm& term, const LossInput& input) {
  const at::Tensor energies = energy(input.path, input.logits, term["temperature"]);
  const at::Tensor gaps = input.inScope(energies).unsqueeze(1) - input.outOfScope(energies);
  return meanOrZero(at::relu(gaps + term["margin"]));
}

}  // namespace outscope
