#pragma once

#include <cmath>
#include <span>

#include "kernels/network_data.h"

namespace outscope {

// Scales each run of `width` values to `length`; a zero run stays zero.
inline void scaleRowsToLength(std::span<float> values, size_t width, float length = 1) {
  for (size_t begin = 0; begin < values.size(); begin += width) {
    const std::span<float> row = values.subspan(begin, width);
    const float present = std::sqrt(kernels().squaredLength(row.data(), static_cast<int>(width)));
    const float factor = length / std::max(present, kSmallestLength);
    for (float& value : row) value *= factor;
  }
}

}  // namespace outscope
