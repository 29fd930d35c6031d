// The kernels' matrix products, spread over LibTorch's threads. Each output value is summed by one
// thread in a fixed order, so results do not depend on the number of threads.
#pragma once

#include <ATen/ATen.h>
#include <ATen/Parallel.h>

#include <algorithm>

#include "trainer/ops/factor.h"

namespace outscope {

// A contiguous tensor as rows of its first dimension.
inline Strided<float> rowsOf(const at::Tensor& tensor) {
  return {tensor.data_ptr<float>(), tensor.numel() / std::max<int64_t>(1, tensor.size(0))};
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

// left [rows, depth] x right [depth, columns] + bias, where `pack(factor, range)` packs a range of
// the right side's columns. Each thread packs the columns it uses, so they are in its own cache.
template <typename Word, typename Pack>
at::Tensor parallelProduct(const at::Tensor& left, int columns, const float* bias, Pack pack) {
  at::Tensor out = at::empty({left.size(0), columns}, at::kFloat);
  const int threads = at::get_num_threads();
  const int columnParts = std::clamp(columns / kBlockAlignment, 1, threads);
  const int rowParts = threads / columnParts;
  inParallel(columnParts * rowParts, [&](int part) {
    thread_local Factor<Word> right;
    const Range across = share(columns, kBlockAlignment, part % columnParts, columnParts);
    const Range down = share(sizeOf(left, 0), 1, part / columnParts, rowParts);
    pack(right, across);
    right.multiply(rowsOf(left).from(down.begin), down.size,
                   rowsOf(out).from(down.begin, across.begin),
                   {bias == nullptr ? nullptr : bias + across.begin, 0});
  });
  return out;
}

// A weight's gradient: out [leftWidth, rightWidth] = the sum over n < count of the outer products
// of the rows `lefts[n]` and `rights[n]`.
template <typename Word, typename Rows>
void sumOuterProducts(int count, const Rows& lefts, const Rows& rights, const at::Tensor& out) {
  // A block of the right side is then 288 KiB, and stays in the level-2 cache.
  constexpr int kBlockRows = 192 * Factor<Word>::kValuesAWord;
  constexpr int kBlockColumns = 384;
  if (count == 0) out.zero_();
  const int threads = at::get_num_threads();
  const int columns = sizeOf(out, 1);
  inParallel(threads, [&](int part) {
    thread_local Factor<Word> left;
    thread_local Factor<Word> right;
    const Range mine = share(sizeOf(out, 0), kPanelWidth, part, threads);
    for (int first = 0; first < count && mine.size > 0; first += kBlockRows) {
      const int depth = std::min(kBlockRows, count - first);
      left.pack(depth, mine.size, [&](int n) { return lefts[first + n] + mine.begin; });
      for (int column = 0; column < columns; column += kBlockColumns) {
        right.pack(depth, std::min(kBlockColumns, columns - column),
                   [&](int n) { return rights[first + n] + column; });
        const Strided<float> sums = rowsOf(out).from(mine.begin, column);
        right.matrix().multiplyTransposed(left.matrix(), sums,
                                          first == 0 ? Strided<float>{} : sums);
      }
    }
  });
}

}  // namespace outscope
