#pragma once

#include "kernels/generic/activations.h"

// Unlike a cast, this is defined for NaN; and compilers vectorise it.
inline int16_t roundToInt16(float value) {
  return static_cast<int16_t>(std::bit_cast<uint32_t>(value + kRoundingShift));
}

inline void quantize(const float* values, int pairs, float scale, Int16Pair* out) {
  for (ptrdiff_t pair = 0; pair < pairs; ++pair) {
    out[pair].first = roundToInt16(values[2 * pair] * scale);
    out[pair].second = roundToInt16(values[2 * pair + 1] * scale);
  }
}
