#include "kernels/simd/targets.h"

#ifdef OUTSCOPE_X86_TARGETS
OUTSCOPE_BEGIN_TARGET("avx2,fma")
namespace outscope {
namespace {

constexpr std::string_view kTarget = "avx2";
constexpr int kLanes = 8;
// Of 16 registers, 12 hold sums: enough to hide four cycles of latency on two multiply-add ports.
constexpr int kTileRows = 6;
constexpr int kTileVectors = 2;
constexpr int kSingleRowVectors = 8;

using Floats = __m256;
using Ints = int32_t __attribute__((vector_size(32)));

Floats load(const float* from) { return _mm256_loadu_ps(from); }
void store(float* to, Floats value) { _mm256_storeu_ps(to, value); }
__m256i firstLanes(int count) { return __m256i(Ints{0, 1, 2, 3, 4, 5, 6, 7} < count); }
Floats loadFirst(const float* from, int count, float filler) {
  const __m256i mask = firstLanes(count);
  return _mm256_blendv_ps(_mm256_set1_ps(filler), _mm256_maskload_ps(from, mask), Floats(mask));
}
void storeFirst(float* to, int count, Floats value) {
  _mm256_maskstore_ps(to, firstLanes(count), value);
}
Floats splat(float value) { return _mm256_set1_ps(value); }
Floats multiplyAdd(Floats a, Floats b, Floats sum) { return _mm256_fmadd_ps(a, b, sum); }
Floats maximum(Floats limit, Floats value) { return _mm256_max_ps(limit, value); }
Floats minimum(Floats limit, Floats value) { return _mm256_min_ps(limit, value); }
Floats lowBitsAsExponent(Floats value) { return Floats(Ints(value) << 23); }
// The unpack instructions work within each half.
Floats interleaveLow(Floats a, Floats b) {
  return _mm256_permute2f128_ps(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b), 0x20);
}
Floats interleaveHigh(Floats a, Floats b) {
  return _mm256_permute2f128_ps(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b), 0x31);
}
void storeLowBytes(ByteQuad* to, Floats value) {
  const __m256i bytes = _mm256_shuffle_epi8(__m256i(value), _mm256_set1_epi32(0x0c080400));
  _mm_storeu_si64(
      to, _mm_unpacklo_epi32(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1)));
}

Ints load(const void* from) { return Ints(_mm256_loadu_si256(static_cast<const __m256i*>(from))); }
Ints splat(int32_t value) { return Ints(_mm256_set1_epi32(value)); }

// Sums of two byte products saturate at 2^15. With the left bytes centred, and their signs moved to
// the right, the largest is 2 x 128 x 127: exact, so every target gives the same integers.
constexpr int32_t kByteOffset = 128;
struct CentredBytes {
  __m256i values;
  __m256i sizes;
};
CentredBytes splat(ByteQuad value) {
  const auto values =
      __m256i(splat(static_cast<int32_t>(std::bit_cast<uint32_t>(value) ^ 0x80808080U)));
  return {values, _mm256_abs_epi8(values)};
}
Ints multiplyAdd(CentredBytes a, Ints b, Ints sum) {
  const __m256i pairs = _mm256_maddubs_epi16(a.sizes, _mm256_sign_epi8(__m256i(b), a.values));
  return sum + Ints(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}
Floats toFloats(Ints value) { return __builtin_convertvector(value, Floats); }

#include "kernels/generic/table.h"

}  // namespace
}  // namespace outscope
OUTSCOPE_END_TARGET
#endif

const outscope::Kernels* outscope::avx2Kernels() {
#ifdef OUTSCOPE_X86_TARGETS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return &kTable;
#endif
  return nullptr;
}
