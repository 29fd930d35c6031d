#pragma once

#include <ATen/ATen.h>

#include <memory>
#include <span>

#include "kernels/packing.h"
#include "trainer/settings.h"

namespace outscope {

// Some rows of the corpus, as index tensors on the device.
struct Batch {
  Batch(const Corpus& corpus, std::span<const int32_t> rows, at::Device device);

  std::shared_ptr<const Packing> packing;
  at::Tensor tokens;       // [distinct tokens]
  at::Tensor sources;      // [positions]: which of `tokens` stands at each
  at::Tensor finalStates;  // [rows x directions]: the last state's row in [positions x directions]
  at::Tensor labels;       // of the in-scope rows, in order
};

}  // namespace outscope
