#pragma once

#include <algorithm>
#include <vector>

#include "kernels/packed_matrix.h"

namespace outscope {

// The right-hand side of a product of floats, packed as float32 or as bfloat16 pairs.
template <typename Word>
class Factor {
 public:
  static constexpr bool kIsFloat = std::is_same_v<Word, float>;
  static constexpr int kValuesAWord = kIsFloat ? 1 : 2;

  // From [depth, columns], where `rowAt(step)` points at a row.
  template <typename RowAt>
  void pack(int depth, int columns, RowAt rowAt) {
    resize(depth, columns);
    if constexpr (kIsFloat) {
      matrix_.pack(depth, columns, rowAt);
    } else {
      matrix_.zeroPadding();
      const std::vector<float> zeros(depth % 2 == 0 ? 0 : columns);
      for (int step = 0; step < depth; step += 2) {
        for (int next = step + 2; next < std::min(depth, step + 4); ++next) {
          prefetchRow(rowAt(next), columns);
        }
        kernels().pairDown(rowAt(step), step + 1 < depth ? rowAt(step + 1) : zeros.data(), columns,
                           matrix_.panel(0) + ptrdiff_t{step} / 2 * kPanelWidth,
                           ptrdiff_t{words()} * kPanelWidth);
      }
    }
  }

  // From [columns, depth].
  void packTransposed(int depth, int columns, Strided<const float> source) {
    resize(depth, columns);
    for (int column = 0; column < columns; column += kPanelWidth) {
      const int count = std::min(kPanelWidth, columns - column);
      matrix_.fillPanel(column, asWords(source.from(column), count));
    }
  }

  // out = left x this + addend.
  void multiply(Strided<const float> left, int rows, Strided<float> out,
                Strided<const float> addend = {}) {
    // Few enough to be in cache still when they have been rounded.
    const int most = kIsFloat ? rows : 192;
    for (int row = 0; row < rows; row += most) {
      const int count = std::min(most, rows - row);
      matrix_.multiply(asWords(left.from(row), count), count, out.from(row), addend.from(row));
    }
  }

  const PackedMatrix<Word>& matrix() const { return matrix_; }

 private:
  int words() const { return (depth_ + kValuesAWord - 1) / kValuesAWord; }

  void resize(int depth, int columns) {
    depth_ = depth;
    matrix_.resize(words(), columns);
  }

  // Rows as deep as this matrix. The result lasts until the next call.
  Strided<const Word> asWords(Strided<const float> rows, int count) {
    if constexpr (kIsFloat) {
      return rows;
    } else {
      const Strided<Word> pairs = rounded_.rows(count, words());
      for (int row = 0; row < count; ++row) kernels().pairAlong(rows[row], depth_, pairs[row]);
      return pairs;
    }
  }

  PackedMatrix<Word> matrix_;
  Buffer<Word> rounded_;
  int depth_ = 0;
};

}  // namespace outscope
