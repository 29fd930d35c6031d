#pragma once

#include "kernels/generic/activations.h"
#include "kernels/generic/lanes.h"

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

inline ByteCoding quantizeToBytes(const float* values, int count, ByteQuad* out) {
  Floats highest = splat(0.0F);
  Floats lowest = splat(0.0F);
  for (int at = 0; at < count; at += kLanes) {
    highest = maximum(highest, load(values + at));
    lowest = minimum(lowest, load(values + at));
  }
  const float below = largestLane(splat(0.0F) - lowest);
  // 254 steps, since rounding both the zero and a value can add one.
  const float step = std::max(largestLane(highest) + below, 1e-20F) / 254;
  const float scale = 1 / step;
  const auto zero = static_cast<uint8_t>(roundToInt16(below * scale));
  auto* bytes = reinterpret_cast<uint8_t*>(out);
  for (int at = 0; at < count; ++at) {
    bytes[at] = static_cast<uint8_t>(roundToInt16(values[at] * scale) + zero);
  }
  return {step, zero};
}

inline BFloat16Pair toBFloat16Pair(float first, float second) {
  const auto rounded = [](float value) { return std::bit_cast<uint32_t>(value) + 0x8000U; };
  return {rounded(first) >> 16U | (rounded(second) & 0xffff0000U)};
}

inline void pairAlong(const float* values, int pairs, BFloat16Pair* out) {
  for (ptrdiff_t pair = 0; pair < pairs; ++pair) {
    out[pair].bits = toBFloat16Pair(values[2 * pair], values[2 * pair + 1]).bits;
  }
}

inline void pairDown(const float* first, const float* second, int count, BFloat16Pair* out) {
  for (int at = 0; at < count; ++at) out[at].bits = toBFloat16Pair(first[at], second[at]).bits;
}
