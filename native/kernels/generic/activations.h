#pragma once

// Adding 1.5 * 2^23 rounds a small float to a whole number, and leaves that in its low bits.
constexpr float kRoundingShift = 12582912.0F;

// e^x = 2^n e^r, with n = round(x / ln 2) and a Taylor series for |r| <= ln 2 / 2: relative error
// 2e-7. Clamping x to +-64 keeps results, and products of them, clear of slow denormals.
inline Floats exponential(Floats x) {
  x = minimum(splat(64.0F), maximum(splat(-64.0F), x));
  const Floats shift = splat(kRoundingShift + 127.0F);  // 127 is the exponent's bias
  const Floats shifted = multiplyAdd(x, splat(1.44269504F), shift);
  const Floats n = shifted - shift;
  // ln 2 in two parts, the first short enough for its product with n to be exact.
  const Floats r = multiplyAdd(n, splat(2.12194440e-4F), multiplyAdd(n, splat(-0.693359375F), x));

  constexpr float kCoefficients[] = {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F};
  Floats series = splat(1.0F / 720);
  OUTSCOPE_UNROLL
  for (const float coefficient : kCoefficients) series = multiplyAdd(series, r, splat(coefficient));
  return series * lowBitsAsExponent(shifted);
}

inline Floats sigmoid(Floats x) {
  return splat(1.0F) / (splat(1.0F) + exponential(splat(0.0F) - x));
}

inline Floats hyperbolicTangent(Floats x) {
  return multiplyAdd(sigmoid(x + x), splat(2.0F), splat(-1.0F));
}

struct NormalTail {
  Floats bell;  // e^(-x^2 / 2)
  Floats area;  // Q(|x|)
};

// To 7.5e-8 (Abramowitz and Stegun 26.2.17): Q(a) = e^(-a^2 / 2) / sqrt(2 pi) times a polynomial in
// 1 / (1 + 0.2316419 a).
inline NormalTail normalTail(Floats size) {
  constexpr float kCoefficients[] = {-0.726576013F, 0.710706871F, -0.142248368F, 0.127414796F};
  const Floats t = splat(1.0F) / multiplyAdd(size, splat(0.2316419F), splat(1.0F));
  Floats series = splat(0.530702714F);
  OUTSCOPE_UNROLL
  for (const float coefficient : kCoefficients) series = multiplyAdd(series, t, splat(coefficient));
  const Floats bell = exponential(size * size * splat(-0.5F));
  return {bell, series * t * bell};
}

// x Phi(x) = max(x, 0) - |x| Q(|x|), and its slope is Phi(x) + x phi(x).
inline void gelu(const float* values, int count, float* out, float* slopes) {
  const Floats zero = splat(0.0F);
  const Floats half = splat(0.5F);
  for (int at = 0; at < count; at += kLanes) {
    const Floats x = load(values + at);
    const Floats size = maximum(zero - x, x);
    const auto [bell, area] = normalTail(size);
    store(out + at, maximum(zero, x) - size * area);
    if (slopes == nullptr) continue;
    const Floats sign = x / maximum(splat(1e-30F), size);
    store(slopes + at, multiplyAdd(x * bell, splat(0.398942280F), half + sign * (half - area)));
  }
}
