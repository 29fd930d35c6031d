#include "runtime/readout.h"

#include "kernels/network_data.h"
#include "runtime/smallest.h"

namespace outscope {

Readout::Readout(const Settings& settings, const std::optional<NeighbourSearch::Settings>& search)
    : settings_(settings) {
  require(settings.dimensions > 0 && settings.candidates > 0 &&
              settings.candidates <= settings.intents && settings.intents <= settings.classes,
          "a readout needs features, and 0 < candidates <= intents <= classes");
  require(settings.temperature.value_or(1) > 0, "the temperature must be above zero");
  if (search) search_.emplace(settings.dimensions, *search);
}

Readings Readout::allocate(size_t rows, bool withLogits) const {
  Readings readings;
  if (withLogits) {
    readings.candidates.resize(rows * settings_.candidates);
    readings.probabilities.resize(rows * settings_.candidates);
    if (settings_.temperature) readings.energies.resize(rows);
    if (settings_.keepsLogits) readings.logits.resize(rows * settings_.classes);
  }
  if (settings_.keepsFeatures) readings.features.resize(rows * settings_.dimensions);
  if (search_) {
    readings.neighbours.resize(rows * search_->count());
    readings.distances.resize(rows * search_->count());
  }
  return readings;
}

void Readout::read(std::span<const float> logits, std::span<const float> features, size_t firstRow,
                   Readings& readings) const {
  const int intents = settings_.intents;
  std::vector<float> probabilities(intents);
  std::vector<Smallest::Entry> places(settings_.candidates);
  size_t row = firstRow;
  for (size_t begin = 0; begin < logits.size(); begin += settings_.classes, ++row) {
    const std::span<const float> values = logits.subspan(begin, intents);
    if (settings_.temperature) {
      readings.energies[row] =
          -kernels().softmax(values.data(), intents, *settings_.temperature, probabilities.data());
    }
    kernels().softmax(values.data(), intents, 1, probabilities.data());

    Smallest likeliest(places);
    likeliest.offer(values, 0, -1);
    size_t at = row * settings_.candidates;
    for (const Smallest::Entry& entry : likeliest.entries()) {
      readings.candidates[at] = entry.index;
      readings.probabilities[at++] = probabilities[entry.index];
    }
  }

  if (!readings.logits.empty()) {
    std::ranges::copy(logits, &readings.logits[firstRow * settings_.classes]);
  }
  if (!readings.features.empty()) {
    std::ranges::copy(features, &readings.features[firstRow * settings_.dimensions]);
  }
  if (search_) {
    const size_t at = firstRow * search_->count();
    search_->find(features, &readings.neighbours[at], &readings.distances[at]);
  }
}

}  // namespace outscope
