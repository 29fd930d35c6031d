#include "runtime/neighbour_search.h"

#include <cmath>

#include "kernels/network_data.h"
#include "runtime/smallest.h"
#include "runtime/unit_length.h"

namespace outscope {
namespace {

// Points compared at a time, so that their products are scanned while still in cache.
constexpr int kBlockPoints = 4 * kBlockAlignment;

// A whitening matrix is triangular, so each band of outputs is packed only as deep as it is not
// zero.
std::vector<PackedMatrix<float>> packInBands(std::span<const float> matrix, int size) {
  const Strided<const float> rows{matrix.data(), size};
  std::vector<PackedMatrix<float>> bands;
  for (int first = 0; first < size; first += kBlockAlignment) {
    const int width = std::min(kBlockAlignment, size - first);
    int depth = 1;
    for (int row = first; row < first + width; ++row) {
      for (int at = depth; at < size; ++at) depth = rows[row][at] == 0 ? depth : at + 1;
    }
    bands.emplace_back().packTransposed(depth, width, rows.from(first));
  }
  return bands;
}

}  // namespace

NeighbourSearch::NeighbourSearch(int dimensions, const Settings& settings)
    : dimensions_(dimensions),
      count_(settings.count),
      unitLength_(settings.unitLength),
      points_(settings.points.begin(), settings.points.end()) {
  require(points_.size() % dimensions == 0, "points must be as wide as the features");
  const int points = static_cast<int>(points_.size() / dimensions);
  require(count_ > 0 && count_ <= points, "the count of neighbours must be from one to the points");
  if (!settings.projection.empty()) {
    require(std::ssize(settings.projection) == int64_t{dimensions} * dimensions,
            "a projection must be square, and as wide as the features");
    projection_ = packInBands(settings.projection, dimensions);
  }
  packedPoints_.packTransposed(dimensions, points, {points_.data(), dimensions});
  for (size_t begin = 0; begin < points_.size(); begin += dimensions) {
    negatedHalfSquares_.push_back(-kernels().squaredLength(&points_[begin], dimensions) / 2);
  }
}

// The result lives in this thread's buffers, until its next call.
Strided<const float> NeighbourSearch::toSearchSpace(std::span<const float> features) const {
  thread_local Buffer<float> unitBuffer;
  thread_local Buffer<float> projectedBuffer;

  Strided<const float> queries{features.data(), dimensions_};
  if (unitLength_) {
    const std::span<float> units(unitBuffer.reserve(features.size()), features.size());
    std::ranges::copy(features, units.begin());
    scaleRowsToLength(units, dimensions_);
    queries.data = units.data();
  }
  if (projection_.empty()) return queries;
  const Strided<float> projected{projectedBuffer.reserve(features.size()), dimensions_};
  const int rows = static_cast<int>(features.size() / dimensions_);
  for (int band = 0; band < std::ssize(projection_); ++band) {
    projection_[band].multiply(queries, rows, projected.from(0, band * kBlockAlignment));
  }
  return projected;
}

// |q - p|^2 = |q|^2 - 2 (q.p - |p|^2 / 2), so one matrix product ranks the points. That form
// cancels badly for close points, so the winners' distances are then measured directly.
void NeighbourSearch::find(std::span<const float> features, int32_t* neighbours,
                           float* distances) const {
  thread_local Buffer<float> closenessBuffer;

  const Strided<const float> queries = toSearchSpace(features);
  const int rows = static_cast<int>(features.size() / dimensions_);
  const int points = static_cast<int>(negatedHalfSquares_.size());
  const Strided<float> closeness{closenessBuffer.reserve(static_cast<size_t>(rows) * kBlockPoints),
                                 kBlockPoints};

  std::vector<Smallest::Entry> places(static_cast<size_t>(rows + 1) * count_);
  const auto placesOf = [&](size_t row) { return std::span(places).subspan(row * count_, count_); };
  std::vector<Smallest> nearest;
  nearest.reserve(rows);
  for (int row = 0; row < rows; ++row) nearest.emplace_back(placesOf(row));
  for (int first = 0; first < points; first += kBlockPoints) {
    Product<float> block =
        packedPoints_.product(queries, rows, closeness, {&negatedHalfSquares_[first], 0});
    block.right = packedPoints_.panel(first);
    block.columns = std::min(kBlockPoints, points - first);
    kernels().multiplyFloat(block);
    for (int row = 0; row < rows; ++row) {
      nearest[row].offer(std::span(closeness[row], block.columns), first, -1);
    }
  }

  const Strided<const float> stored{points_.data(), dimensions_};
  for (int row = 0; row < rows; ++row) {
    Smallest measured(placesOf(rows));
    for (const Smallest::Entry& entry : nearest[row].entries()) {
      const float square =
          kernels().squaredDistance(queries[row], stored[entry.index], dimensions_);
      measured.offer({&square, 1}, entry.index);
    }
    for (const Smallest::Entry& entry : measured.entries()) {
      *neighbours++ = entry.index;
      *distances++ = std::sqrt(entry.value);
    }
  }
}

}  // namespace outscope
