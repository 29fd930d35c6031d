#pragma once

#include <cmath>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "kernels/network_data.h"

namespace outscope {

// [rows, columns] in the caller's memory: floats, or else bytes with a scale for each row.
struct MatrixView {
  int rows;
  int columns;
  std::span<const float> floats;
  std::span<const int8_t> bytes;
  std::span<const float> scales;

  // One of `parts` equal runs of the rows.
  MatrixView part(size_t index, int parts) const {
    const auto cut = [&](auto all) {
      return all.subspan(all.size() / parts * index, all.size() / parts);
    };
    return {rows / parts, columns, cut(floats), cut(bytes), cut(scales)};
  }
};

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

  MatrixView matrix(const std::string& name, int rows, int columns) const {
    const int64_t size = int64_t{rows} * columns;
    if (!bytes.contains(name)) return {rows, columns, view(name, size), {}, {}};
    return {rows, columns, {}, weightNamed(bytes, name, size), view(name + ".scales", rows)};
  }
};

}  // namespace outscope
