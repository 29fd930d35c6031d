#include "runtime/neighbour_search.h"

#include <cmath>

#include "kernels/network_data.h"
#include "runtime/smallest.h"
#include "runtime/unit_length.h"

namespace outscope {
namespace {

// Points compared at a time, so that their products are scanned while still in cache.
constexpr int kBlockPoints = 4 * kColumnAlignment;

}  // namespace

NeighbourSearch::NeighbourSearch(int dimensions, const Settings& settings)
    : dimensions_(dimensions),
      count_(settings.count),
      unitLength_(settings.unitLength),
      projects_(!settings.projection.empty()),
      points_(settings.points.begin(), settings.points.end()) {
  require(points_.size() % dimensions == 0, "points must be as wide as the features");
  const int points = static_cast<int>(points_.size() / dimensions);
  require(count_ > 0 && count_ <= points, "the count of neighbours must be from one to the points");
  if (projects_) {
    require(std::ssize(settings.projection) == int64_t{dimensions} * dimensions,
            "a projection must be square, and as wide as the features");
    projection_.packTransposed(dimensions, dimensions, {settings.projection.data(), dimensions});
  }
  packedPoints_.packTransposed(dimensions, points, {points_.data(), dimensions});
  for (size_t begin = 0; begin < points_.size(); begin += dimensions) {
    const double square = squaredLength(std::span(points_).subspan(begin, dimensions));
    negatedHalfSquares_.push_back(static_cast<float>(-square / 2));
  }
}

std::vector<float> NeighbourSearch::toSearchSpace(std::span<const float> features) const {
  std::vector<float> queries(features.begin(), features.end());
  if (unitLength_) scaleRowsToLength(queries, dimensions_);
  if (!projects_) return queries;
  std::vector<float> projected(queries.size());
  projection_.multiply({queries.data(), dimensions_}, static_cast<int>(queries.size() / dimensions_),
                       {projected.data(), dimensions_});
  return projected;
}

// |q - p|^2 = |q|^2 - 2 (q.p - |p|^2 / 2), so one matrix product ranks the points. That form
// cancels badly for close points, so the winners' distances are then measured directly.
void NeighbourSearch::find(std::span<const float> features, int32_t* neighbours,
                           float* distances) const {
  thread_local Buffer<float> closenessBuffer;

  const std::vector<float> searched = toSearchSpace(features);
  const int rows = static_cast<int>(searched.size() / dimensions_);
  const int points = static_cast<int>(negatedHalfSquares_.size());
  const Strided<const float> queries{searched.data(), dimensions_};
  const Strided<float> closeness{closenessBuffer.reserve(static_cast<size_t>(rows) * kBlockPoints),
                                 kBlockPoints};

  std::vector<Smallest> nearest(rows, Smallest(count_));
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
    Smallest measured(count_);
    for (const Smallest::Entry& entry : nearest[row].entries()) {
      const float square = kernels().squaredDistance(queries[row], stored[entry.index], dimensions_);
      measured.offer({&square, 1}, entry.index);
    }
    for (const Smallest::Entry& entry : measured.entries()) {
      *neighbours++ = entry.index;
      *distances++ = std::sqrt(entry.value);
    }
  }
}

}  // namespace outscope
