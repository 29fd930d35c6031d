#pragma once

#include <ATen/ATen.h>

#include <cmath>
#include <map>
#include <string>

#include "kernels/network_data.h"

namespace outscope {

using NamedTensors = std::map<std::string, at::Tensor>;

// Makes a network's tensors, and lists the trainable ones by the names of lib/addon/network.ts.
struct Parameters {
  const Weights& pretrained;
  at::Generator generator;  // the CPU's, so that a seed gives the same start on every device
  at::Device device;
  NamedTensors trainable;

  at::Tensor frozen(const std::string& name, at::IntArrayRef sizes) const {
    const auto values = weightNamed(pretrained, name, c10::multiply_integers(sizes));
    return at::tensor(at::ArrayRef(values.data(), values.size())).view(sizes).to(device);
  }

  at::Tensor tuned(const std::string& name, at::IntArrayRef sizes) {
    return trainable[name] = frozen(name, sizes).detach().requires_grad_();
  }

  // PyTorch's initialisation: uniform within 1 / sqrt(fan).
  at::Tensor fresh(const std::string& name, at::IntArrayRef sizes, int fan) {
    const double bound = 1 / std::sqrt(fan);
    const at::Tensor values = at::empty(sizes, at::kFloat).uniform_(-bound, bound, generator);
    return trainable[name] = values.to(device).requires_grad_();
  }
};

}  // namespace outscope
