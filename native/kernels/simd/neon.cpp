#include "kernels/simd/targets.h"

#ifdef OUTSCOPE_ARM_TARGETS
#ifdef __linux__
#include <sys/auxv.h>
#endif

#ifdef __clang__
OUTSCOPE_BEGIN_TARGET("dotprod")
#else
OUTSCOPE_BEGIN_TARGET("arch=armv8.2-a+dotprod")
#endif
namespace outscope {
namespace {

constexpr std::string_view kTarget = "neon";
constexpr int kLanes = 4;
// Of 32 registers, 20 hold sums, four the right-hand row and five the left-hand values.
constexpr int kTileRows = 5;
constexpr int kTileVectors = 4;
constexpr int kSingleRowVectors = 16;

using Floats = float32x4_t;
using Ints = int32x4_t;

Floats splat(float value) { return vdupq_n_f32(value); }
Floats load(const float* from) { return vld1q_f32(from); }
void store(float* to, Floats value) { vst1q_f32(to, value); }
Floats loadFirst(const float* from, int count, float filler) {
  Floats value = splat(filler);
  std::memcpy(&value, from, count * sizeof(float));
  return value;
}
void storeFirst(float* to, int count, Floats value) {
  std::memcpy(to, &value, count * sizeof(float));
}
Floats multiplyAdd(Floats a, Floats b, Floats sum) { return vfmaq_f32(sum, a, b); }
Floats maximum(Floats limit, Floats value) { return vmaxq_f32(limit, value); }
Floats minimum(Floats limit, Floats value) { return vminq_f32(limit, value); }
Floats lowBitsAsExponent(Floats value) { return Floats(Ints(value) << 23); }
Floats interleaveLow(Floats a, Floats b) { return vzip1q_f32(a, b); }
Floats interleaveHigh(Floats a, Floats b) { return vzip2q_f32(a, b); }
void storeLowBytes(ByteQuad* to, Floats value) {
  const uint8x8_t bytes = vqtbl1_u8(uint8x16_t(value), vcreate_u8(0x0c080400));
  std::memcpy(to, &bytes, sizeof *to);
}

Ints load(const int32_t* from) { return vld1q_s32(from); }
Ints splat(int32_t value) { return vdupq_n_s32(value); }
Floats toFloats(Ints value) { return vcvtq_f32_s32(value); }

// The dot product takes two signed sides, so the left bytes are centred.
constexpr int32_t kByteOffset = 128;
int8x16_t load(const ByteQuad* from) { return vld1q_s8(reinterpret_cast<const int8_t*>(from)); }
int8x16_t splat(ByteQuad value) {
  return int8x16_t(splat(std::bit_cast<int32_t>(value))) ^ vdupq_n_s8(-kByteOffset);
}
Ints multiplyAdd(int8x16_t a, int8x16_t b, Ints sum) { return vdotq_s32(sum, a, b); }

#include "kernels/generic/table.h"

}  // namespace
}  // namespace outscope
OUTSCOPE_END_TARGET
#endif

const outscope::Kernels* outscope::neonKernels() {
#if defined(OUTSCOPE_ARM_TARGETS) && defined(__APPLE__)
  return &kTable;  // every Apple processor has the dot product
#elif defined(OUTSCOPE_ARM_TARGETS)
  return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0 ? &kTable : nullptr;
#else
  return nullptr;
#endif
}
