#pragma once

#include "kernels/generic/lanes.h"

inline float squaredLength(const float* values, int count) {
  Floats sums = splat(0.0F);
  for (int at = 0; at < count; at += kLanes) {
    const Floats lanes = loadUpTo(values + at, count - at, 0.0F);
    sums = multiplyAdd(lanes, lanes, sums);
  }
  return sumOfLanes(sums);
}

inline float squaredDistance(const float* first, const float* second, int count) {
  Floats sums = splat(0.0F);
  for (int at = 0; at < count; at += kLanes) {
    const int left = count - at;
    const Floats gaps = loadUpTo(first + at, left, 0.0F) - loadUpTo(second + at, left, 0.0F);
    sums = multiplyAdd(gaps, gaps, sums);
  }
  return sumOfLanes(sums);
}
