// The kernels' matrix products, spread over LibTorch's threads. Each output value is summed by one
// thread in a fixed order, so results do not depend on the number of threads.
#pragma once

#include <ATen/ATen.h>
#include <ATen/Parallel.h>

#include <algorithm>

#include "kernels/packed_matrix.h"

namespace outscope {

// A contiguous tensor of 32-bit words as rows of its first dimension.
template <typename Word = float>
Strided<Word> rowsOf(const at::Tensor& tensor) {
  using Stored = std::conditional_t<std::is_same_v<Word, float>, float, int32_t>;
  return {reinterpret_cast<Word*>(tensor.data_ptr<Stored>()),
          tensor.numel() / std::max<int64_t>(1, tensor.size(0))};
}

inline int sizeOf(const at::Tensor& tensor, int dimension) {
  return static_cast<int>(tensor.size(dimension));
}

struct Range {
  int begin;
  int size;
};

// The `part`th of `parts` near-equal runs of [0, total), cut at multiples of `unit`.
inline Range share(int total, int unit, int part, int parts) {
  const int64_t units = (total + unit - 1) / unit;
  const auto cut = [&](int at) {
    return std::min(total, static_cast<int>(units * at / parts) * unit);
  };
  return {cut(part), cut(part + 1) - cut(part)};
}

template <typename Work>
void inParallel(int parts, Work work) {
  at::parallel_for(0, parts, 1, [&](int64_t begin, int64_t end) {
    for (int64_t part = begin; part < end; ++part) work(static_cast<int>(part));
  });
}

// left [rows, depth] x right [depth, columns] + bias, where `pack(matrix, range)` packs a range of
// the right side's columns. Each thread packs the columns it uses, so they are in its own cache.
template <typename Word = float, typename Pack>
at::Tensor parallelProduct(const at::Tensor& left, int columns, const float* bias, Pack pack) {
  at::Tensor out = at::empty({left.size(0), columns}, at::kFloat);
  const int threads = at::get_num_threads();
  const int columnParts = std::clamp(columns / kColumnAlignment, 1, threads);
  const int rowParts = threads / columnParts;
  inParallel(columnParts * rowParts, [&](int part) {
    thread_local PackedMatrix<Word> right;
    const Range across = share(columns, kColumnAlignment, part % columnParts, columnParts);
    const Range down = share(sizeOf(left, 0), 1, part / columnParts, rowParts);
    pack(right, across);
    right.multiply(rowsOf<Word>(left).from(down.begin), down.size,
                   rowsOf(out).from(down.begin, across.begin),
                   {bias == nullptr ? nullptr : bias + across.begin, 0});
  });
  return out;
}

// A weight's gradient: out [leftWidth, rightWidth] = the sum over n < count of the outer products
// of the rows `leftAt(n)` and `rightAt(n)`.
template <typename Word = float, typename LeftAt, typename RightAt>
void sumOuterProducts(int count, LeftAt leftAt, RightAt rightAt, const at::Tensor& out) {
  // Both packed blocks then fit the level-2 cache.
  constexpr int kBlockRows = 192;
  if (count == 0) out.zero_();
  const int threads = at::get_num_threads();
  inParallel(threads, [&](int part) {
    thread_local PackedMatrix<Word> left;
    thread_local PackedMatrix<Word> right;
    const Range mine = share(sizeOf(out, 0), kPanelWidth, part, threads);
    for (int first = 0; first < count && mine.size > 0; first += kBlockRows) {
      const int depth = std::min(kBlockRows, count - first);
      left.pack(depth, mine.size, [&](int n) { return leftAt(first + n) + mine.begin; });
      right.pack(depth, sizeOf(out, 1), [&](int n) { return rightAt(first + n); });
      // Read across, a panel of the left side is 16 rows of its transpose.
      for (int row = 0; row < mine.size; row += kPanelWidth) {
        const Strided<float> sums = rowsOf(out).from(mine.begin + row);
        Product<Word> product =
            right.product({left.panel(row), 1}, std::min(kPanelWidth, mine.size - row), sums,
                          first == 0 ? Strided<float>{} : sums);
        product.leftDepthStride = kPanelWidth;
        multiply(product);
      }
    }
  });
}

}  // namespace outscope
