#pragma once

#include <ATen/ATen.h>

#include <functional>
#include <span>

#include "trainer/dropout.h"
#include "trainer/ops/ops.h"
#include "trainer/parameters.h"

namespace outscope {

// An encoder's way through one batch. Its dropout is drawn already, so two views can share it.
struct Encoding {
  LayerInput input;  // what the first trainable layer reads, and an adversarial view perturbs
  std::function<at::Tensor(LayerInput)> features;
};

class Encoder {
 public:
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  virtual Encoding prepare(const Ragged& texts, std::span<const int32_t> rows,
                           const MaskSource& masks) const = 0;
};

}  // namespace outscope
