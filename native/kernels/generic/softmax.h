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

  const Floats factor = splat(kLog2E / temperature);
  Floats sums = splat(0.0F);
  for (int at = 0; at < count; at += kLanes) {
    const Floats gaps = loadUpTo(values + at, count - at, kNothing) - splat(peak);
    const Floats terms = powersOfTwo<1>([&](int /*member*/) { return gaps * factor; }).at[0];
    storeUpTo(probabilities + at, count - at, terms);
    sums = sums + terms;
  }
  const float total = sumOfLanes(sums);
  for (int at = 0; at < count; ++at) probabilities[at] /= total;
  return peak + temperature * std::log(total);
}

// With a softmax in each lane, nothing is summed across lanes.
inline void softmaxDown(float* values, int rows, int columns, float scale) {
  const float* end = values + ptrdiff_t{rows} * columns;
  for (float* top = values; top < values + columns; top += kLanes) {
    Floats peaks = load(top);
    for (const float* at = top; at < end; at += columns) peaks = maximum(peaks, load(at));
    Floats sums = splat(0.0F);
    inGroups(rows, [&]<int Size>(int first) {
      const auto row = [=](int m) { return top + ptrdiff_t{first + m} * columns; };
      const auto terms =
          powersOfTwo<Size>([&](int m) { return (load(row(m)) - peaks) * splat(kLog2E * scale); });
      OUTSCOPE_UNROLL
      for (int m = 0; m < Size; ++m) {
        store(row(m), terms.at[m]);
        sums = sums + terms.at[m];
      }
    });
    const Floats factors = splat(1.0F) / sums;
    for (float* at = top; at < end; at += columns) store(at, load(at) * factors);
  }
}

// A softmax's gradient is p (g - p . g).
inline void softmaxDownGradient(const float* shares, int rows, int columns, float scale,
                                float* slopes) {
  const ptrdiff_t end = ptrdiff_t{rows} * columns;
  for (int column = 0; column < columns; column += kLanes) {
    Floats means = splat(0.0F);
    for (ptrdiff_t at = column; at < end; at += columns) {
      means = multiplyAdd(load(shares + at), load(slopes + at), means);
    }
    for (ptrdiff_t at = column; at < end; at += columns) {
      store(slopes + at, splat(scale) * load(shares + at) * (load(slopes + at) - means));
    }
  }
}
