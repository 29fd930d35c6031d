#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

namespace outscope {

// Keeps the smallest values offered, in order, in places that the caller owns; among equals, the
// one offered first.
class Smallest {
 public:
  struct Entry {
    float value;
    int32_t index;
  };

  // Places that nothing fills (only NaN can leave one) keep index 0, which is safe to look up.
  explicit Smallest(std::span<Entry> places) : entries_(places) {
    std::ranges::fill(entries_, Entry{std::numeric_limits<float>::infinity(), 0});
  }

  // Offers each of `values` times `sign`, numbered from `firstIndex`.
  void offer(std::span<const float> values, int32_t firstIndex, float sign = 1) {
    float limit = entries_.back().value;
    for (size_t at = 0; at < values.size(); ++at) {
      const float value = sign * values[at];
      if (value < limit) [[unlikely]] {
        size_t place = entries_.size() - 1;
        for (; place > 0 && value < entries_[place - 1].value; --place) {
          entries_[place] = entries_[place - 1];
        }
        entries_[place] = {value, firstIndex + static_cast<int32_t>(at)};
        limit = entries_.back().value;
      }
    }
  }

  std::span<const Entry> entries() const { return entries_; }

 private:
  std::span<Entry> entries_;
};

}  // namespace outscope
