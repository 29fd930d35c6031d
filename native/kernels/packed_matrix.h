#pragma once

#include <algorithm>
#include <cstring>

#include "kernels/buffer.h"
#include "kernels/kernels.h"

namespace outscope {

inline void multiply(const Product<float>& product) { kernels().multiplyFloat(product); }
inline void multiply(const Product<ByteQuad>& product) { kernels().multiplyBytes(product); }
inline void multiply(const Product<BFloat16Pair>& product) { kernels().multiplyBFloat16(product); }

// The right-hand side of a product, [depth, columns], in the panels that the kernels read.
template <typename Word>
class PackedMatrix {
 public:
  // `rowAt(step)` points at the `columns` values of one depth step.
  template <typename RowAt>
  void pack(int depth, int columns, RowAt rowAt) {
    resize(depth, columns);
    zeroPadding();
    // A few steps at a time, so that reads and writes both run along cache lines.
    constexpr int kSteps = 8;
    for (int first = 0; first < depth; first += kSteps) {
      for (int column = 0; column < columns; column += kPanelWidth) {
        const int width = std::min(kPanelWidth, columns - column);
        for (int step = first; step < std::min(depth, first + kSteps); ++step) {
          Word* to = panel(column) + static_cast<ptrdiff_t>(step) * kPanelWidth;
          if (width == kPanelWidth) {
            std::memcpy(to, rowAt(step) + column, kPanelWidth * sizeof(Word));
          } else {
            std::copy_n(rowAt(step) + column, width, to);
          }
        }
      }
    }
  }

  // From [columns, depth], the layout of a layer's weights.
  void packTransposed(int depth, int columns, Strided<const Word> source) {
    resize(depth, columns);
    for (int column = 0; column < columns; column += kPanelWidth) {
      fillPanel(column, source.from(column));
    }
  }

  // Makes room, for a caller that fills the panels itself.
  void resize(int depth, int columns) {
    depth_ = depth;
    columns_ = columns;
    words_.reserve(static_cast<size_t>(padded(columns)) * depth);
  }

  // Left as it was, the padding might hold denormals, which are slow to multiply.
  void zeroPadding() { std::fill(panel(columns_), panel(padded(columns_)), Word{}); }

  // The panel that starts at `column`, from its columns as rows.
  void fillPanel(int column, Strided<const Word> source) {
    kernels().transposeToPanel(source.data, source.stride, std::min(kPanelWidth, columns_ - column),
                               depth_, panel(column));
  }

  // The panel that holds `column`.
  Word* panel(int column) const {
    return words_.data() + static_cast<ptrdiff_t>(column / kPanelWidth) * depth_ * kPanelWidth;
  }

  // out = left x this + addend, to adjust or to run.
  Product<Word> product(Strided<const Word> left, int rows, Strided<float> out,
                        Strided<const float> addend = {}) const {
    return {.left = left.data,
            .leftRowStride = left.stride,
            .right = words_.data(),
            .rows = rows,
            .depth = depth_,
            .columns = columns_,
            .out = out.data,
            .outStride = out.stride,
            .addend = addend.data,
            .addendStride = addend.stride};
  }

  void multiply(Strided<const Word> left, int rows, Strided<float> out,
                Strided<const float> addend = {}) const {
    outscope::multiply(product(left, rows, out, addend));
  }

  // out = left^T x this + addend. Read across, a panel of `left` is 16 rows of its transpose.
  void multiplyTransposed(const PackedMatrix& left, Strided<float> out,
                          Strided<const float> addend) const {
    for (int row = 0; row < left.columns_; row += kPanelWidth) {
      const int rows = std::min(kPanelWidth, left.columns_ - row);
      Product<Word> part = product({left.panel(row), 1}, rows, out.from(row), addend.from(row));
      part.leftDepthStride = kPanelWidth;
      outscope::multiply(part);
    }
  }

 private:
  Buffer<Word> words_;
  int depth_ = 0;
  int columns_ = 0;
};

}  // namespace outscope
