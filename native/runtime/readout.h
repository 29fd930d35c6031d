#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/neighbour_search.h"

namespace outscope {

// Row-major results for a batch; lib/addon/runtime.ts describes each. Empty unless asked for.
struct Readings {
  std::vector<int32_t> candidates;
  std::vector<float> probabilities;
  std::vector<float> energies;
  std::vector<int32_t> neighbours;
  std::vector<float> distances;
  std::vector<float> logits;
  std::vector<float> features;
};

// Turns a network's outputs into what a score needs. Safe to share between threads.
class Readout {
 public:
  struct Settings {
    int intents;
    int classes;
    int dimensions;
    int candidates;
    std::optional<float> temperature;
    bool keepsLogits;
    bool keepsFeatures;
  };

  Readout(const Settings& settings, const std::optional<NeighbourSearch::Settings>& search);

  const Settings& settings() const { return settings_; }

  // Room for `rows` rows, which threads may then fill side by side.
  Readings allocate(size_t rows, bool withLogits) const;

  // Fills the rows from `firstRow` on. `logits` is empty where only the features matter.
  void read(std::span<const float> logits, std::span<const float> features, size_t firstRow,
            Readings& readings) const;

 private:
  Settings settings_;
  std::optional<NeighbourSearch> search_;
};

}  // namespace outscope
