#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace outscope {

// The `count` smallest values offered, in order; among equals, the one offered first.
class Smallest {
 public:
  struct Entry {
    float value;
    int32_t index;
  };

  // Places that nothing fills (only NaN can leave one) keep index 0, which is safe to look up.
  explicit Smallest(int count) : entries_(count, {std::numeric_limits<float>::infinity(), 0}) {}

  // Offers each of `values` times `sign`, numbered from `firstIndex`.
  void offer(std::span<const float> values, int32_t firstIndex, float sign = 1) {
    float limit = entries_.back().value;
    for (size_t at = 0; at < values.size(); ++at) {
      const float value = sign * values[at];
      if (value < limit) [[unlikely]] {
        const auto place = std::ranges::upper_bound(entries_, value, {}, &Entry::value);
        std::move_backward(place, entries_.end() - 1, entries_.end());
        *place = {value, firstIndex + static_cast<int32_t>(at)};
        limit = entries_.back().value;
      }
    }
  }

  std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace outscope
