#pragma once

#include "trainer/losses/loss.h"

namespace outscope {

// mean max(0, E_in - m_in)^2 + mean max(0, m_out - E_out)^2 (Liu et al. 2020).
inline at::Tensor energyBoundLoss(const LossTerm& term, const LossInput& input) {
  const at::Tensor energies = energy(input.path, input.logits, term["temperature"]);
  return meanOrZero(at::relu(input.inScope(energies) - term["inScopeBound"]).square()) +
         meanOrZero(at::relu(term["outOfScopeBound"] - input.outOfScope(energies)).square());
}

}  // namespace outscope
