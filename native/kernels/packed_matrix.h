#pragma once

#include <algorithm>
#include <cstring>

#include "kernels/buffer.h"
#include "kernels/kernels.h"

namespace outscope {

// Rows of a matrix that lies in someone else's memory.
template <typename T>
struct Strided {
  T* data = nullptr;
  ptrdiff_t stride = 0;

  T* operator[](ptrdiff_t row) const { return data + row * stride; }
  Strided from(ptrdiff_t row, ptrdiff_t column = 0) const {
    return {(*this)[row] + column, stride};
  }
  operator Strided<const T>() const { return {data, stride}; }
};

inline void multiply(const Product<float>& product) { kernels().multiplyFloat(product); }
inline void multiply(const Product<Int16Pair>& product) { kernels().multiplyInt16(product); }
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
    for (int column = 0; column < columns; ++column) {
      Word* to = panel(column) + column % kPanelWidth;
      const Word* from = source[column];
      for (ptrdiff_t step = 0; step < depth; ++step) to[step * kPanelWidth] = from[step];
    }
  }

  int paddedColumns() const {
    return (columns_ + kColumnAlignment - 1) / kColumnAlignment * kColumnAlignment;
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

 private:
  void resize(int depth, int columns) {
    depth_ = depth;
    columns_ = columns;
    const int padded = paddedColumns();
    words_.reserve(static_cast<size_t>(padded) * depth);
    std::fill(panel(columns), panel(padded), Word{});
  }

  Buffer<Word> words_;
  int depth_ = 0;
  int columns_ = 0;
};

}  // namespace outscope
