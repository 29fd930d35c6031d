#pragma once

#include <span>
#include <vector>

#include "kernels/packed_matrix.h"

namespace outscope {

// Exact nearest points by Euclidean distance. Safe to share between threads.
class NeighbourSearch {
 public:
  struct Settings {
    std::span<const float> points;      // [points, dimensions]
    std::span<const float> projection;  // [dimensions, dimensions], or empty
    int count;
    bool unitLength;
  };

  NeighbourSearch(int dimensions, const Settings& settings);

  int count() const { return count_; }

  // Writes [queries, count] of each, nearest first.
  void find(std::span<const float> features, int32_t* neighbours, float* distances) const;

 private:
  Strided<const float> toSearchSpace(std::span<const float> features) const;

  int dimensions_;
  int count_;
  bool unitLength_;
  std::vector<PackedMatrix<float>> projection_;  // in bands of outputs; empty for none
  std::vector<float> points_;
  PackedMatrix<float> packedPoints_;
  std::vector<float> negatedHalfSquares_;  // -|p|^2 / 2
};

}  // namespace outscope
