#pragma once

#include <cmath>
#include <span>

#include "kernels/network_data.h"

namespace outscope {

inline float factorToLength(std::span<const float> row, float length) {
  const float square = kernels().squaredLength(row.data(), static_cast<int>(row.size()));
  return length / std::max(std::sqrt(square), kSmallestLength);
}

// Scales each run of `width` values to `length`; a zero run stays zero.
inline void scaleRowsToLength(std::span<float> values, size_t width, float length = 1) {
  for (size_t begin = 0; begin < values.size(); begin += width) {
    const std::span<float> row = values.subspan(begin, width);
    const float factor = factorToLength(row, length);
    for (float& value : row) value *= factor;
  }
}

}  // namespace outscope
