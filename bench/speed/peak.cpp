// Prints one core's arithmetic peak, in operations a second, as JSON: the kernels' rate when all
// their operands are in the level-1 cache.
#include <chrono>
#include <iostream>
#include <vector>

#include "kernels/packed_matrix.h"

namespace outscope {
namespace {

template <typename Word>
double peakOf(int valuesAWord) {
  constexpr int kRows = 6000;
  constexpr int kDepth = 112;
  constexpr int kColumns = kBlockAlignment;
  const std::vector<Word> zeros(kDepth);
  const std::vector<ByteCoding> codings(kRows);
  const std::vector<int32_t> sums(kColumns);
  const std::vector<float> scales(kColumns);
  std::vector<float> out(kColumns);
  PackedMatrix<Word> right;
  right.packTransposed(kDepth, kColumns, {zeros.data(), 0});
  Product<Word> product = right.product({zeros.data(), 0}, kRows, {out.data(), 0});
  product.scales = scales.data();
  product.codings = codings.data();
  product.columnSums = sums.data();

  std::chrono::duration<double> best(1);
  for (int repeat = 0; repeat < 200; ++repeat) {
    const auto started = std::chrono::steady_clock::now();
    multiply(product);
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - started);
  }
  return 2.0 * kRows * kDepth * kColumns * valuesAWord / best.count();
}

}  // namespace
}  // namespace outscope

int main() {
  using namespace outscope;
  const double training =
      kernels().multiplyBFloat16 != nullptr ? peakOf<BFloat16Pair>(2) : peakOf<float>(1);
  std::cout << R"({"training":)" << training << R"(,"serving":)" << peakOf<ByteQuad>(4) << "}\n";
}
