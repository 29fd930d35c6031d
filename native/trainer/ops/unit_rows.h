#pragma once

#include <ATen/ATen.h>

#include "kernels/network_data.h"

namespace outscope {

// Each row scaled to unit length; a zero row stays zero.
inline at::Tensor unitRows(const at::Tensor& rows) {
  return rows / rows.norm(2, 1, /*keepdim=*/true).clamp_min(kSmallestLength);
}

}  // namespace outscope
