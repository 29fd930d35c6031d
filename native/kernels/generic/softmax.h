#pragma once

#include "kernels/generic/activations.h"
#include "kernels/generic/lanes.h"

// T logsumexp(x / T) = m + T log sum e^((x - m) / T), with m = max x: stable for any finite x.
inline float softmax(const float* values, int count, float temperature, float* probabilities) {
  constexpr float kNothing = -std::numeric_limits<float>::infinity();
  Floats largest = splat(kNothing);
  for (int at = 0; at < count; at += kLanes) {
    largest = maximum(largest, loadUpTo(values + at, count - at, kNothing));
  }
  const float peak = largestLane(largest);

  Floats sums = splat(0.0F);
  for (int at = 0; at < count; at += kLanes) {
    const Floats gaps = loadUpTo(values + at, count - at, kNothing) - splat(peak);
    const Floats terms = exponential(gaps * splat(1.0F / temperature));
    storeUpTo(probabilities + at, count - at, terms);
    sums = sums + terms;
  }
  const float total = sumOfLanes(sums);
  for (int at = 0; at < count; ++at) probabilities[at] /= total;
  return peak + temperature * std::log(total);
}
