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
Floats splat(float value) { return _mm256_set1_ps(value); }
Floats multiplyAdd(Floats a, Floats b, Floats sum) { return _mm256_fmadd_ps(a, b, sum); }
Floats maximum(Floats limit, Floats value) { return _mm256_max_ps(limit, value); }
Floats minimum(Floats limit, Floats value) { return _mm256_min_ps(limit, value); }
Floats lowBitsAsExponent(Floats value) { return Floats(Ints(value) << 23); }

Ints load(const Int16Pair* from) {
  return Ints(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
Ints splat(Int16Pair value) { return Ints(_mm256_set1_epi32(std::bit_cast<int32_t>(value))); }
Ints multiplyAdd(Ints a, Ints b, Ints sum) {
  return sum + Ints(_mm256_madd_epi16(__m256i(a), __m256i(b)));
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
