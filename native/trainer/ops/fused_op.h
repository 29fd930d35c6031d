#pragma once

#include <torch/csrc/autograd/custom_function.h>

namespace outscope {

template <typename Op>
using FusedOp = torch::autograd::Function<Op>;
using Context = torch::autograd::AutogradContext;
using Tensors = torch::autograd::variable_list;

}  // namespace outscope
