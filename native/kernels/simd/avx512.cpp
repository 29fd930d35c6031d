#include "kernels/simd/targets.h"

#ifdef OUTSCOPE_X86_TARGETS
OUTSCOPE_BEGIN_TARGET("avx512f,avx512bw,avx512dq,avx512vl,avx512vnni,avx512bf16")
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
constexpr __mmask16 kAllLanes = 0xffff;
__mmask16 firstLanes(int count) { return (1U << static_cast<unsigned>(count)) - 1; }
Floats loadFirst(const float* from, int count, float filler) {
  return _mm512_mask_loadu_ps(_mm512_set1_ps(filler), firstLanes(count), from);
}
void storeFirst(float* to, int count, Floats value) {
  _mm512_mask_storeu_ps(to, firstLanes(count), value);
}
Floats splat(float value) { return _mm512_set1_ps(value); }
Floats multiplyAdd(Floats a, Floats b, Floats sum) { return _mm512_fmadd_ps(a, b, sum); }
// The unmasked forms make GCC 12 warn of its own header.
Floats maximum(Floats limit, Floats value) { return _mm512_maskz_max_ps(kAllLanes, limit, value); }
Floats minimum(Floats limit, Floats value) { return _mm512_maskz_min_ps(kAllLanes, limit, value); }
Floats lowBitsAsExponent(Floats value) { return Floats(Ints(value) << 23); }
constexpr Ints kInterleaving{0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
Floats interleaveLow(Floats a, Floats b) {
  return _mm512_permutex2var_ps(a, __m512i(kInterleaving), b);
}
Floats interleaveHigh(Floats a, Floats b) {
  return _mm512_permutex2var_ps(a, __m512i(kInterleaving + kLanes / 2), b);
}
void storeLowBytes(ByteQuad* to, Floats value) {
  _mm512_mask_cvtepi32_storeu_epi8(to, kAllLanes, __m512i(value));
}

Ints load(const int32_t* from) { return Ints(_mm512_loadu_si512(from)); }
Ints splat(int32_t value) { return Ints(_mm512_set1_epi32(value)); }
Floats toFloats(Ints value) { return __builtin_convertvector(value, Floats); }

template <typename Word>
struct Words {
  Ints lanes;
};
template <typename Word>
Words<Word> load(const Word* from) {
  return {Ints(_mm512_loadu_si512(from))};
}
template <typename Word>
Words<Word> splat(Word value) {
  return {splat(std::bit_cast<int32_t>(value))};
}
constexpr int32_t kByteOffset = 0;
Ints multiplyAdd(Words<ByteQuad> a, Words<ByteQuad> b, Ints sum) {
  return Ints(_mm512_dpbusd_epi32(__m512i(sum), __m512i(a.lanes), __m512i(b.lanes)));
}
Floats multiplyAdd(Words<BFloat16Pair> a, Words<BFloat16Pair> b, Floats sum) {
#ifdef __clang__
  // Clang 16 and 17 crash if they see that `a` is a broadcast (LLVM issue 68117).
  asm("" : "+v"(a.lanes));
#endif
  return _mm512_dpbf16_ps(sum, __m512bh(a.lanes), __m512bh(b.lanes));
}

#include "kernels/generic/table.h"

// Only this product uses the bfloat16 instructions, which the first VNNI processors lack.
constexpr Kernels kTableWithBFloat16 = [] {
  Kernels table = kTable;
  table.multiplyBFloat16 = multiply<BFloat16Pair>;
  return table;
}();

}  // namespace
}  // namespace outscope
OUTSCOPE_END_TARGET
#endif

const outscope::Kernels* outscope::avx512Kernels() {
#ifdef OUTSCOPE_X86_TARGETS
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni")) {
    return __builtin_cpu_supports("avx512bf16") ? &kTableWithBFloat16 : &kTable;
  }
#endif
  return nullptr;
}
