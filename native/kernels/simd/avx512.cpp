#include "kernels/simd/targets.h"

#ifdef OUTSCOPE_X86_TARGETS
OUTSCOPE_BEGIN_TARGET("avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")
namespace outscope {
namespace {

constexpr std::string_view kTarget = "avx512";
constexpr int kLanes = 16;
// Of 32 registers, 24 hold sums, four the right-hand row and one a left-hand value.
constexpr int kTileRows = 6;
constexpr int kTileVectors = 4;
constexpr int kSingleRowVectors = 4;

using Floats = __m512;
// Not __m512i, whose lanes are 64 bits wide: GCC would copy each sum around every instruction.
using Ints = int32_t __attribute__((vector_size(64)));

Floats load(const float* from) { return _mm512_loadu_ps(from); }
void store(float* to, Floats value) { _mm512_storeu_ps(to, value); }
Floats splat(float value) { return _mm512_set1_ps(value); }
Floats multiplyAdd(Floats a, Floats b, Floats sum) { return _mm512_fmadd_ps(a, b, sum); }
Floats maximum(Floats limit, Floats value) { return limit > value ? limit : value; }
Floats minimum(Floats limit, Floats value) { return limit < value ? limit : value; }
Floats lowBitsAsExponent(Floats value) { return Floats(Ints(value) << 23); }

Ints load(const Int16Pair* from) { return Ints(_mm512_loadu_si512(from)); }
Ints splat(Int16Pair value) { return Ints(_mm512_set1_epi32(std::bit_cast<int32_t>(value))); }
Ints multiplyAdd(Ints a, Ints b, Ints sum) {
  return Ints(_mm512_dpwssd_epi32(__m512i(sum), __m512i(a), __m512i(b)));
}
Floats toFloats(Ints value) { return __builtin_convertvector(value, Floats); }

#include "kernels/generic/table.h"

}  // namespace
}  // namespace outscope
OUTSCOPE_END_TARGET
#endif

const outscope::Kernels* outscope::avx512Kernels() {
#ifdef OUTSCOPE_X86_TARGETS
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni")) {
    return &kTable;
  }
#endif
  return nullptr;
}
