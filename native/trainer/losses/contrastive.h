#pragma once

#include "trainer/losses/loss.h"
#include "trainer/ops/unit_rows.h"

namespace outscope {

// The supervised contrastive loss (Khosla et al. 2020) on the cosines of the in-scope rows'
// features, over both views where there are two.
inline at::Tensor contrastiveLoss(const LossTerm& term, const LossInput& input) {
  at::Tensor features = input.inScope(input.features);
  at::Tensor labels = input.labels;
  if (input.secondView.defined()) {
    features = at::cat({features, input.inScope(input.secondView)});
    labels = labels.repeat(2);
  }
  const at::Tensor units = unitRows(features);
  const at::Tensor noBias = at::zeros({units.size(0)}, units.options());
  const at::Tensor similarities = affine(input.path, units / term["temperature"], units, noBias);
  return contrast(input.path, similarities, labels);
}

}  // namespace outscope
