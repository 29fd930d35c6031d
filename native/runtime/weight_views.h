#pragma once

#include <cmath>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "kernels/network_data.h"

namespace outscope {

// A network's tensors in the caller's memory. A matrix is among the floats or among the bytes.
struct WeightViews {
  std::map<std::string, std::span<const float>> floats;
  std::map<std::string, std::span<const int8_t>> bytes;

  std::span<const float> view(const std::string& name, int64_t size) const {
    const std::span<const float> values = weightNamed(floats, name, size);
    // With no early exit, this vectorises.
    unsigned faults = 0;
    for (const float value : values) faults |= static_cast<unsigned>(!std::isfinite(value));
    require(faults == 0, "every weight must be finite");
    return values;
  }

  std::vector<float> copy(const std::string& name, int64_t size) const {
    const std::span<const float> values = view(name, size);
    return {values.begin(), values.end()};
  }

  // What each row of the int8 matrix `name` is multiplied by.
  std::vector<float> scales(const std::string& name, int rows) const {
    return copy(name + ".scales", rows);
  }
};

}  // namespace outscope
