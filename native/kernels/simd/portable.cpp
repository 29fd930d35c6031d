// Plain C++ for any processor; compilers turn its four-lane loops into their baseline SIMD.
#include <functional>

#include "kernels/simd/targets.h"

namespace outscope {
namespace {

constexpr std::string_view kTarget = "portable";
constexpr int kLanes = 4;
constexpr int kTileRows = 2;
constexpr int kTileVectors = 4;
constexpr int kSingleRowVectors = 8;

template <typename T>
struct Lanes {
  T at[kLanes];
};
using Floats = Lanes<float>;
using Ints = Lanes<int32_t>;

template <typename Operation, typename... Inputs>
auto each(Operation operation, Inputs... inputs) {
  Lanes<decltype(operation(inputs.at[0]...))> result;
  for (int lane = 0; lane < kLanes; ++lane) result.at[lane] = operation(inputs.at[lane]...);
  return result;
}

template <typename T>
Lanes<T> load(const T* from) {
  Lanes<T> value;
  std::memcpy(value.at, from, sizeof value);
  return value;
}
template <typename T>
Lanes<T> splat(T value) {
  return {value, value, value, value};
}
void store(float* to, Floats value) { std::memcpy(to, value.at, sizeof value); }
Floats loadFirst(const float* from, int count, float filler) {
  Floats value = splat(filler);
  std::memcpy(value.at, from, count * sizeof(float));
  return value;
}
void storeFirst(float* to, int count, Floats value) { std::copy_n(value.at, count, to); }

template <typename T>
Lanes<T> operator+(Lanes<T> a, Lanes<T> b) {
  return each(std::plus(), a, b);
}
template <typename T>
Lanes<T> operator*(Lanes<T> a, Lanes<T> b) {
  return each(std::multiplies(), a, b);
}
Floats operator-(Floats a, Floats b) { return each(std::minus(), a, b); }
Floats operator/(Floats a, Floats b) { return each(std::divides(), a, b); }
Floats multiplyAdd(Floats a, Floats b, Floats sum) { return a * b + sum; }
Floats maximum(Floats limit, Floats value) {
  return each([](float a, float b) { return a > b ? a : b; }, limit, value);
}
Floats minimum(Floats limit, Floats value) {
  return each([](float a, float b) { return a < b ? a : b; }, limit, value);
}
Floats lowBitsAsExponent(Floats value) {
  return each([](float x) { return std::bit_cast<float>(std::bit_cast<uint32_t>(x) << 23U); },
              value);
}
Floats interleaveLow(Floats a, Floats b) { return {a.at[0], b.at[0], a.at[1], b.at[1]}; }
Floats interleaveHigh(Floats a, Floats b) { return {a.at[2], b.at[2], a.at[3], b.at[3]}; }
void storeLowBytes(ByteQuad* to, Floats value) {
  const auto lowByte = [](float x) { return static_cast<uint8_t>(std::bit_cast<uint32_t>(x)); };
  *to = std::bit_cast<ByteQuad>(each(lowByte, value));
}

constexpr int32_t kByteOffset = 0;
Ints multiplyAdd(Lanes<ByteQuad> a, Lanes<ByteQuad> b, Ints sum) {
  const auto addQuad = [](ByteQuad x, ByteQuad y, int32_t total) {
    for (int at = 0; at < 4; ++at) total += x.bytes[at] * static_cast<int8_t>(y.bytes[at]);
    return total;
  };
  return each(addQuad, a, b, sum);
}
Floats toFloats(Ints value) {
  return each([](int32_t x) { return static_cast<float>(x); }, value);
}

#include "kernels/generic/table.h"

}  // namespace

const Kernels* portableKernels() { return &kTable; }

}  // namespace outscope
