#pragma once

#include <ATen/ATen.h>

#include "trainer/ops/ops.h"
#include "trainer/settings.h"

namespace outscope {

// What a loss sees of a batch. The rows with a label come first and the out-of-scope rows after,
// so that telling them apart never waits for a device.
struct LossInput {
  Path path;
  at::Tensor features;    // [rows, features], before the head's dropout
  at::Tensor secondView;  // the features of the adversarial view, where the recipe asks for one
  at::Tensor logits;      // [rows, classes]
  at::Tensor labels;      // [in-scope rows]

  at::Tensor inScope(const at::Tensor& rows) const { return rows.slice(0, 0, labels.size(0)); }
  at::Tensor outOfScope(const at::Tensor& rows) const { return rows.slice(0, labels.size(0)); }
};

// A batch may lack one kind of row; a mean over none is then zero, not NaN.
inline at::Tensor meanOrZero(const at::Tensor& terms) {
  return terms.sum() / std::max<int64_t>(1, terms.numel());
}

// The scalar that `term` names, before its weight.
at::Tensor computeLoss(const LossTerm& term, const LossInput& input);

}  // namespace outscope
