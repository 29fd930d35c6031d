// Each target is one file: thin wrappers over its intrinsics, then the kernels in generic/.
#pragma once

// Everything the generic kernels use is included here, before any target is switched on: an inline
// function compiled for AVX-512 could otherwise be the copy that the linker keeps for all callers.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>
#include <type_traits>

#include "kernels/buffer.h"
#include "kernels/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define OUTSCOPE_X86_TARGETS
#include <immintrin.h>
#elif defined(__aarch64__) && (defined(__linux__) || defined(__APPLE__))
#define OUTSCOPE_ARM_TARGETS
#include <arm_neon.h>
#endif

#define OUTSCOPE_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define OUTSCOPE_BEGIN_TARGET(features) \
  OUTSCOPE_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define OUTSCOPE_END_TARGET OUTSCOPE_PRAGMA(clang attribute pop)
#else
#define OUTSCOPE_BEGIN_TARGET(features) \
  OUTSCOPE_PRAGMA(GCC push_options) OUTSCOPE_PRAGMA(GCC target(features))
#define OUTSCOPE_END_TARGET OUTSCOPE_PRAGMA(GCC pop_options)
#endif

// A tile's sums stay in registers only if the loops over them are unrolled.
#define OUTSCOPE_UNROLL OUTSCOPE_PRAGMA(GCC unroll 16)

#ifdef __GNUC__
#define OUTSCOPE_INLINE inline __attribute__((always_inline))
#else
#define OUTSCOPE_INLINE inline
#endif

namespace outscope {

// Null where this processor cannot run the target.
const Kernels* avx512Kernels();
const Kernels* avx2Kernels();
const Kernels* neonKernels();
const Kernels* portableKernels();

}  // namespace outscope
