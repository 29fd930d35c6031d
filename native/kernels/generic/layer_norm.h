#pragma once

#include "kernels/generic/lanes.h"

inline void layerNorm(const NormStep& step) {
  const auto [size, values, residual, weight, bias, epsilon] = step;
  Floats sums = splat(0.0F);
  for (int at = 0; at < size; at += kLanes) {
    const Floats x = load(values + at) + load(residual + at);
    store(values + at, x);
    sums = sums + x;
  }
  const Floats mean = splat(sumOfLanes(sums) / static_cast<float>(size));
  Floats squares = splat(0.0F);
  for (int at = 0; at < size; at += kLanes) {
    const Floats gaps = load(values + at) - mean;
    squares = multiplyAdd(gaps, gaps, squares);
  }
  const Floats factor =
      splat(1 / std::sqrt(sumOfLanes(squares) / static_cast<float>(size) + epsilon));
  for (int at = 0; at < size; at += kLanes) {
    const Floats scaled = (load(values + at) - mean) * factor;
    store(values + at, multiplyAdd(scaled, load(weight + at), load(bias + at)));
  }
}
