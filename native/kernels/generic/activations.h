#pragma once

#include "kernels/generic/groups.h"

// Adding 1.5 * 2^23 rounds a small float to a whole number, and leaves that in its low bits.
constexpr float kRoundingShift = 12582912.0F;
// e^x = 2^(kLog2E x).
constexpr float kLog2E = std::numbers::log2e_v<float>;

// 2^x for each x = `exponent(member)`, as 2^n 2^r with n = round(x) and a minimax polynomial in r:
// relative error 2e-7. Clamping x keeps results, and products of them, clear of slow denormals.
template <int Size, typename Exponent>
OUTSCOPE_INLINE Group<Size> powersOfTwo(Exponent exponent) {
  constexpr float kCoefficients[] = {0.00132647352F, 0.00967151753F, 0.0555073377F,
                                     0.240222420F,   0.693146978F,   1.0F};
  const Floats shift = splat(kRoundingShift + 127.0F);  // 127 is the exponent's bias
  const auto x = groupOf<Size>(
      [&](int m) { return minimum(splat(92.0F), maximum(splat(-92.0F), exponent(m))); });
  const auto shifted = groupOf<Size>([&](int m) { return x.at[m] + shift; });
  const auto series = polynomial(
      kCoefficients, groupOf<Size>([&](int m) { return x.at[m] - (shifted.at[m] - shift); }));
  return groupOf<Size>([&](int m) { return series.at[m] * lowBitsAsExponent(shifted.at[m]); });
}

// tanh(x) = 2 sigmoid(2 x) - 1, so one formula serves both.
enum class Squash : int { Sigmoid = 1, Tanh = 2 };

template <int Size, typename Input, typename Kind>
OUTSCOPE_INLINE Group<Size> squashed(Input input, Kind kind) {
  const auto gain = [&](int m) { return static_cast<float>(kind(m)); };
  const auto powers = powersOfTwo<Size>([&](int m) { return input(m) * splat(-kLog2E * gain(m)); });
  return groupOf<Size>(
      [&](int m) { return splat(gain(m)) / (splat(1.0F) + powers.at[m]) - splat(gain(m) - 1); });
}

template <int Size, typename Input>
OUTSCOPE_INLINE Group<Size> hyperbolicTangents(Input input) {
  return squashed<Size>(input, [](int /*member*/) { return Squash::Tanh; });
}

// x Phi(x) = max(x, 0) - |x| Q(|x|), and its slope is Phi(x) + x phi(x). The normal tail Q is good
// to 7.5e-8 (Abramowitz and Stegun 26.2.17): Q(a) = e^(-a^2 / 2) times a polynomial in 1 / (1 +
// 0.2316419 a).
inline void gelu(const float* values, int count, float* out, float* slopes) {
  inGroups(count / kLanes, [=]<int Size>(int first) {
    constexpr float kCoefficients[] = {0.530702714F, -0.726576013F, 0.710706871F, -0.142248368F,
                                       0.127414796F};
    const Floats zero = splat(0.0F);
    const Floats half = splat(0.5F);
    const auto x = groupOf<Size>([&](int m) { return load(values + (first + m) * kLanes); });
    const auto sizes = groupOf<Size>([&](int m) { return maximum(zero - x.at[m], x.at[m]); });
    const auto t = groupOf<Size>([&](int m) {
      return splat(1.0F) / multiplyAdd(sizes.at[m], splat(0.2316419F), splat(1.0F));
    });
    const auto bells =
        powersOfTwo<Size>([&](int m) { return x.at[m] * x.at[m] * splat(-kLog2E / 2); });
    const auto series = polynomial(kCoefficients, t);
    OUTSCOPE_UNROLL
    for (int m = 0; m < Size; ++m) {
      const int at = (first + m) * kLanes;
      const Floats tail = series.at[m] * t.at[m] * bells.at[m];
      store(out + at, maximum(zero, x.at[m]) - sizes.at[m] * tail);
      if (slopes == nullptr) continue;
      const Floats sign = x.at[m] / maximum(splat(1e-30F), sizes.at[m]);
      const Floats area = half + sign * (half - tail);
      store(slopes + at, multiplyAdd(x.at[m] * bells.at[m], splat(0.398942280F), area));
    }
  });
}
