// Matrix products against a packed right-hand side, of floats or of bytes with int32 sums.
#pragma once

#include "kernels/generic/lanes.h"

// The right-hand block that every row passes over: half of a small (512 KiB) level-2 cache.
constexpr int kBlockWords = 64 * 1024;
// With no more strips of rows than this, fetching the right side takes as long as multiplying it.
constexpr int kFewStrips = 8;

inline Floats zeroSums(const float* /*words*/) { return Floats{}; }
inline Floats zeroSums(const BFloat16Pair* /*words*/) { return Floats{}; }
inline Ints zeroSums(const ByteQuad* /*words*/) { return Ints{}; }

template <typename Word>
struct Tile {
  int row;
  int column;
  const Word* ahead;  // optional: memory to ask the cache for meanwhile
};

// Scales a tile's sums, adds the addend and stores them. `product` is a copy, which no store can
// change, so its fields stay in registers.
template <bool IsWhole, int Rows, int Vectors, typename Word, typename Sums>
OUTSCOPE_INLINE void finish(const Product<Word> product, Tile<Word> tile,
                            const Sums (&sums)[Rows][Vectors]) {
  OUTSCOPE_UNROLL
  for (int r = 0; r < Rows; ++r) {
    const ptrdiff_t row = tile.row + r;
    const ByteCoding coding = std::is_same_v<Word, ByteQuad> ? product.codings[row] : ByteCoding{};
    OUTSCOPE_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      const int column = tile.column + v * kLanes;
      const int count = IsWhole ? kLanes : product.columns - column;
      Floats result;
      if constexpr (std::is_same_v<Word, ByteQuad>) {
        const Ints centred =
            sums[r][v] + splat(kByteOffset - coding.zero) * load(product.columnSums + column);
        result = toFloats(centred) * (load(product.scales + column) * splat(coding.step));
      } else {
        result = sums[r][v];
      }
      if (product.addend != nullptr) {
        result = result + loadUpTo(product.addend + row * product.addendStride + column, count, 0);
      }
      storeUpTo(product.out + row * product.outStride + column, count, result);
    }
  }
}

// Rows x Vectors sums stay in registers for the whole depth.
template <int Rows, int Vectors, bool IsWhole, typename Word>
void multiplyTile(const Product<Word>& product, const Tile<Word>& tile) {
  const ptrdiff_t panelSize = static_cast<ptrdiff_t>(product.depth) * kPanelWidth;
  const ptrdiff_t rowStride = product.leftRowStride;
  const ptrdiff_t depthStride = product.leftDepthStride;
  const Word* left = product.left + tile.row * rowStride;
  const Word* right =
      product.right + tile.column / kPanelWidth * panelSize + tile.column % kPanelWidth;
  const Word* ahead = tile.ahead;

  decltype(zeroSums(right)) sums[Rows][Vectors];
  OUTSCOPE_UNROLL
  for (int r = 0; r < Rows; ++r) {
    OUTSCOPE_UNROLL
    for (int v = 0; v < Vectors; ++v) sums[r][v] = zeroSums(right);
  }

  for (int step = product.depth; step > 0; --step, left += depthStride, right += kPanelWidth) {
    // Half a block's lines; a narrower tile takes too long a step to outrun the memory.
    if (Vectors * kLanes == kBlockAlignment && Rows > 1 && ahead != nullptr) {
      prefetch(ahead);
      prefetch(ahead + kPanelWidth);
      ahead += kBlockAlignment / 2;
    }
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
  finish<IsWhole>(product, tile, sums);
}

// The columns from the tile's up to `end`, in tiles that halve in width toward the end.
template <int Rows, int Vectors, typename Word>
void multiplyAcross(const Product<Word>& product, Tile<Word> tile, int end) {
  for (; tile.column + Vectors * kLanes <= end; tile.column += Vectors * kLanes) {
    multiplyTile<Rows, Vectors, true>(product, tile);
  }
  if (tile.column == end) return;
  if constexpr (Vectors > 1) {
    multiplyAcross<Rows, Vectors / 2>(product, tile, end);
  } else {
    multiplyTile<Rows, 1, false>(product, tile);
  }
}

// `rows` rows, at most Rows.
template <int Rows, typename Word>
void multiplyStrip(const Product<Word>& product, Tile<Word> tile, int rows, int end) {
  if constexpr (Rows > 1) {
    if (rows < Rows) return multiplyStrip<Rows - 1>(product, tile, rows, end);
  }
  constexpr int kVectors = Rows == 1 ? kSingleRowVectors : kTileVectors;
  multiplyAcross<Rows, kVectors>(product, tile, end);
}

template <typename Word>
void multiply(const Product<Word>& product) {
  const int strips = (product.rows + kTileRows - 1) / kTileRows;
  const bool isFew = strips <= kFewStrips;
  const int width =
      kBlockAlignment *
      (isFew ? 1 : std::max(1, kBlockWords / kBlockAlignment / std::max(1, product.depth)));
  const int blocks = (product.columns + width - 1) / width;
  for (int block = 0; block < blocks; ++block) {
    const int begin = width * (product.backwards ? blocks - 1 - block : block);
    const int end = std::min(product.columns, begin + width);
    const bool looksAhead = isFew && !product.backwards && end + width <= product.columns;
    for (int strip = 0, row = 0; strip < strips; ++strip) {
      // Strips of near-equal height: 4 + 4 rows keep the ports busier than 6 + 2.
      const int rows = (product.rows - row + strips - strip - 1) / (strips - strip);
      // The first two each fetch half of the next block.
      const ptrdiff_t next = ptrdiff_t{end + strip * width / 2} * product.depth;
      const Word* ahead = looksAhead && strip < 2 ? product.right + next : nullptr;
      multiplyStrip<kTileRows>(product, {row, begin, ahead}, rows, end);
      row += rows;
    }
  }
}
