// Matrix products against a packed right-hand side, of floats or of integers with int32 sums.
#pragma once

#include "kernels/generic/lanes.h"

// The right-hand block that every row passes over: half of a small (512 KiB) level-2 cache.
constexpr int kBlockWords = 64 * 1024;

inline Floats zeroSums(const float* /*words*/) { return Floats{}; }
inline Floats zeroSums(const BFloat16Pair* /*words*/) { return Floats{}; }
inline Ints zeroSums(const Int16Pair* /*words*/) { return Ints{}; }
inline Ints zeroSums(const ByteQuad* /*words*/) { return Ints{}; }

template <typename Word, typename Sums>
inline void finish(const Product<Word>& product, ptrdiff_t row, int column, Sums sums) {
  const int count = product.columns - column;
  if (count <= 0) return;
  Floats result;
  if constexpr (std::is_same_v<Word, float> || std::is_same_v<Word, BFloat16Pair>) {
    result = sums;
  } else if constexpr (std::is_same_v<Word, ByteQuad>) {
    const auto [step, zero] = product.codings[row];
    const Ints centred = sums + splat(kByteOffset - zero) * load(product.columnSums + column);
    result = toFloats(centred) * (loadUpTo(product.scales + column, count, 0.0F) * splat(step));
  } else {
    result = toFloats(sums) * loadUpTo(product.scales + column, count, 0.0F);
  }
  if (product.addend != nullptr) {
    result = result + loadUpTo(product.addend + row * product.addendStride + column, count, 0.0F);
  }
  storeUpTo(product.out + row * product.outStride + column, count, result);
}

// Rows x Vectors sums stay in registers for the whole depth.
template <int Rows, int Vectors, typename Word>
void multiplyTile(const Product<Word>& product, int row, int column) {
  const ptrdiff_t panelSize = static_cast<ptrdiff_t>(product.depth) * kPanelWidth;
  const ptrdiff_t rowStride = product.leftRowStride;
  const ptrdiff_t depthStride = product.leftDepthStride;
  const Word* left = product.left + row * rowStride;
  const Word* right = product.right + column / kPanelWidth * panelSize;

  decltype(zeroSums(right)) sums[Rows][Vectors];
  OUTSCOPE_UNROLL
  for (int r = 0; r < Rows; ++r) {
    OUTSCOPE_UNROLL
    for (int v = 0; v < Vectors; ++v) sums[r][v] = zeroSums(right);
  }

  for (int step = product.depth; step > 0; --step, left += depthStride, right += kPanelWidth) {
    OUTSCOPE_UNROLL
    for (int r = 0; r < Rows; ++r) {
      const auto factor = splat(left[r * rowStride]);
      OUTSCOPE_UNROLL
      for (int v = 0; v < Vectors; ++v) {
        const Word* lanes = right + v * kLanes / kPanelWidth * panelSize + v * kLanes % kPanelWidth;
        sums[r][v] = multiplyAdd(factor, load(lanes), sums[r][v]);
      }
    }
  }

  OUTSCOPE_UNROLL
  for (int r = 0; r < Rows; ++r) {
    OUTSCOPE_UNROLL
    for (int v = 0; v < Vectors; ++v) finish(product, row + r, column + v * kLanes, sums[r][v]);
  }
}

// `rows` rows, at most Rows, over columns [begin, end).
template <int Rows, typename Word>
void multiplyStrip(const Product<Word>& product, int row, int rows, int begin, int end) {
  if constexpr (Rows > 1) {
    if (rows < Rows) return multiplyStrip<Rows - 1>(product, row, rows, begin, end);
  }
  constexpr int kVectors = Rows == 1 ? kSingleRowVectors : kTileVectors;
  for (int column = begin; column < end; column += kVectors * kLanes) {
    multiplyTile<Rows, kVectors>(product, row, column);
  }
}

template <typename Word>
void multiply(const Product<Word>& product) {
  const int blockColumns =
      std::max(1, kBlockWords / kColumnAlignment / std::max(1, product.depth)) * kColumnAlignment;
  for (int begin = 0; begin < product.columns; begin += blockColumns) {
    const int end = std::min(product.columns, begin + blockColumns);
    // Strips of near-equal height: 4 + 4 rows keep the ports busier than 6 + 2.
    int strips = (product.rows + kTileRows - 1) / kTileRows;
    for (int row = 0; strips > 0; --strips) {
      const int rows = (product.rows - row + strips - 1) / strips;
      multiplyStrip<kTileRows>(product, row, rows, begin, end);
      row += rows;
    }
  }
}
