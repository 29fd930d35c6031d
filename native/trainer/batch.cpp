#include "trainer/batch.h"

#include <unordered_map>

namespace outscope {

Batch::Batch(const Corpus& corpus, std::span<const int32_t> rows, at::Device device) {
  require(!rows.empty(), "a batch needs a row");
  std::vector<int> lengths;
  std::vector<int64_t> inScopeLabels;
  for (const int32_t row : rows) {
    require(corpus.texts.length(row) > 0, "a training text needs a token");
    lengths.push_back(corpus.texts.length(row));
    if (corpus.labels[row] >= 0) inScopeLabels.push_back(corpus.labels[row]);
  }
  packing = std::make_shared<Packing>(lengths);

  std::vector<int64_t> distinct;
  std::unordered_map<int32_t, int64_t> places(packing->positions());
  const std::vector<int64_t> placeOfEach = packing->gather([&](int row, int step) {
    const auto [entry, isNew] = places.try_emplace(corpus.texts[rows[row]][step], distinct.size());
    if (isNew) distinct.push_back(entry->first);
    return entry->second;
  });

  std::vector<int64_t> finals(rows.size() * kDirections);
  for (int slot = 0; slot < packing->slots(); ++slot) {
    const size_t row = packing->rowIn(slot);
    finals[row * kDirections] = int64_t{packing->position(lengths[row] - 1, slot)} * kDirections;
    finals[row * kDirections + 1] = int64_t{packing->position(0, slot)} * kDirections + 1;
  }

  tokens = at::tensor(distinct).to(device);
  sources = at::tensor(placeOfEach).to(device);
  finalStates = at::tensor(finals).to(device);
  labels = at::tensor(inScopeLabels).to(device);
}

}  // namespace outscope
