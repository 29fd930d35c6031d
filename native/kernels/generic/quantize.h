#pragma once

#include "kernels/generic/activations.h"
#include "kernels/generic/lanes.h"

inline ByteCoding quantizeToBytes(const float* values, int count, ByteQuad* out) {
  Floats highest = splat(0.0F);
  Floats lowest = splat(0.0F);
  for (int at = 0; at < count; at += kLanes) {
    const Floats lanes = loadUpTo(values + at, count - at, 0);
    highest = maximum(highest, lanes);
    lowest = minimum(lowest, lanes);
  }
  const float below = largestLane(splat(0.0F) - lowest);
  // 254 steps, since rounding both the zero and a value can add one.
  const float step = std::max(largestLane(highest) + below, 1e-20F) / 254;
  const float scale = 1 / step;
  // Unlike a cast, rounding by a shift is defined for NaN.
  const float shiftedZero = below * scale + kRoundingShift;
  for (int at = 0; at < count; at += kLanes) {
    const Floats lanes = loadUpTo(values + at, count - at, 0);
    storeLowBytes(out + at / 4, lanes * splat(scale) + splat(shiftedZero));
  }
  return {step, static_cast<uint8_t>(std::bit_cast<uint32_t>(shiftedZero))};
}

inline uint32_t toBFloat16Pair(float first, float second) {
  const auto rounded = [](float value) { return std::bit_cast<uint32_t>(value) + 0x8000U; };
  return rounded(first) >> 16U | (rounded(second) & 0xffff0000U);
}

inline void pairAlong(const float* values, int count, BFloat16Pair* out) {
  for (ptrdiff_t pair = 0; pair < count / 2; ++pair) {
    out[pair].bits = toBFloat16Pair(values[2 * pair], values[2 * pair + 1]);
  }
  if (count % 2 == 1) out[count / 2].bits = toBFloat16Pair(values[count - 1], 0);
}

inline void pairDown(const float* first, const float* second, int count, BFloat16Pair* step,
                     ptrdiff_t panelSize) {
  for (int begin = 0; begin < count; begin += kPanelWidth, step += panelSize) {
    const auto pairUpTo = [&](int width) {
      // Unrolled, the loop would not be vectorised.
      OUTSCOPE_PRAGMA(GCC unroll 1)
      for (int at = 0; at < width; ++at) {
        step[at].bits = toBFloat16Pair(first[begin + at], second[begin + at]);
      }
    };
    count - begin >= kPanelWidth ? pairUpTo(kPanelWidth) : pairUpTo(count - begin);
  }
}
