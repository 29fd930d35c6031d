#pragma once

#include "trainer/losses/loss.h"

namespace outscope {

// The mean of -log softmax(logits)[label], with `margin` first taken off the true logit. On a
// cosine head of scale s, a margin of s m makes it the large-margin cosine loss (Wang et al. 2018).
inline at::Tensor crossEntropyLoss(const LossTerm& term, const LossInput& input) {
  const at::Tensor labels = input.labels.unsqueeze(1);
  const at::Tensor logits = input.inScope(input.logits);
  const at::Tensor lowered = logits - at::zeros_like(logits).scatter_(1, labels, term["margin"]);
  return meanOrZero(-at::log_softmax(lowered, 1).gather(1, labels));
}

}  // namespace outscope
