// The arithmetic that both addons share, as a table of functions for one instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace outscope {

// A packed right-hand matrix is a run of panels, each [depth, 16]: one cache line a depth step.
inline constexpr int kPanelWidth = 16;
// Its columns are padded to the widest tile of any target, so that all targets share the layout.
inline constexpr int kColumnAlignment = 64;
// Hidden sizes are a multiple of the widest vector, so that their kernels have no tail.
inline constexpr int kHiddenAlignment = 16;

// Two neighbours along the depth of an integer product, which one instruction multiplies and adds.
struct Int16Pair {
  int16_t first;
  int16_t second;
};

// Four such neighbours: unsigned on the left of a product, and from -127 to 127 on the right.
struct ByteQuad {
  uint8_t bytes[4];
};

// The upper halves of two such floats, the first in the low bits.
struct BFloat16Pair {
  uint32_t bits;
};

// A row of unsigned bytes stands for (byte - zero) * step.
struct ByteCoding {
  float step;
  int32_t zero;
};

// out[rows, columns] = (left[rows, depth] x right[depth, columns]) * scales + addend.
// Each sum runs in depth order whatever the tile, so a row's result never depends on the others.
template <typename Word>
struct Product {
  const Word* left = nullptr;
  ptrdiff_t leftRowStride = 0;
  ptrdiff_t leftDepthStride = 1;
  const Word* right = nullptr;          // packed
  const float* scales = nullptr;        // [columns]; integer products only
  const ByteCoding* codings = nullptr;  // [rows]; byte products only
  const int32_t* columnSums = nullptr;  // [padded columns], of `right`; byte products only
  int rows = 0;
  int depth = 0;
  int columns = 0;
  float* out = nullptr;
  ptrdiff_t outStride = 0;
  const float* addend = nullptr;  // optional: a bias with stride 0, or `out` to accumulate
  ptrdiff_t addendStride = 0;
};

// One row of one LSTM step. Gates are [4, size]: input, forget, cell, output.
struct CellStep {
  int size;
  const float* projected;   // the input's share of the gates, with the bias
  const float* recurrent;   // the previous hidden state's share
  const float* cellBefore;  // may be `cell`
  float* gates;             // out, activated; may be `recurrent`
  float* cell;              // out
  float* hidden;            // out
};

struct CellStepGradient {
  int size;
  const float* gates;
  const float* cellBefore;
  const float* cell;
  const float* hiddenGradient;
  float* cellGradient;  // in: at `cell`; out: at `cellBefore`
  float* gateGradient;  // out, before the activations
};

// values = (x - mean x) / sqrt(variance x + epsilon) * weight + bias, where x = values + residual.
struct NormStep {
  int size;
  float* values;
  const float* residual;
  const float* weight;
  const float* bias;
  float epsilon;
};

struct Kernels {
  std::string_view target;
  void (*multiplyFloat)(const Product<float>&);
  void (*multiplyInt16)(const Product<Int16Pair>&);
  void (*multiplyBytes)(const Product<ByteQuad>&);
  // Null unless the processor has an instruction for it.
  void (*multiplyBFloat16)(const Product<BFloat16Pair>&);
  void (*cellForward)(const CellStep&);
  void (*cellBackward)(const CellStepGradient&);
  // Returns T logsumexp(values / T) and writes softmax(values / T), which may replace `values`.
  float (*softmax)(const float* values, int count, float temperature, float* probabilities);
  // Rounds 2 * `pairs` values, times `scale`, to int16.
  void (*quantize)(const float* values, int pairs, float scale, Int16Pair* out);
  // Spreads the range of `count` values, zero included, over the unsigned bytes.
  ByteCoding (*quantizeToBytes)(const float* values, int count, ByteQuad* out);
  // Pairs neighbours along a row, and the entries of two rows.
  void (*pairAlong)(const float* values, int pairs, BFloat16Pair* out);
  void (*pairDown)(const float* first, const float* second, int count, BFloat16Pair* out);
  void (*gelu)(float* values, int count);
  void (*layerNorm)(const NormStep&);
  float (*squaredLength)(const float* values, int count);
  float (*squaredDistance)(const float* first, const float* second, int count);
};

// The targets that this processor runs, best first.
const std::vector<const Kernels*>& runnableKernels();

// The best target, or the one that OUTSCOPE_SIMD or `useKernels` named.
const Kernels& kernels();

void useKernels(std::string_view target);

}  // namespace outscope
