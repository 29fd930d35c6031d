#pragma once

#include <torch/csrc/autograd/custom_function.h>

#include "trainer/ops/ops.h"

namespace outscope {

template <typename Op>
using FusedOp = torch::autograd::Function<Op>;
using Context = torch::autograd::AutogradContext;
using Tensors = torch::autograd::variable_list;

// Applies the form of `Op` whose products have `precision` on this processor.
template <template <typename Word> class Op, typename... Arguments>
at::Tensor applyIn(Precision precision, const Arguments&... arguments) {
  return precision == Precision::Mixed && kernels().multiplyBFloat16 != nullptr
             ? Op<BFloat16Pair>::apply(arguments...)
             : Op<float>::apply(arguments...);
}

}  // namespace outscope
