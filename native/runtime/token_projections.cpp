#include "runtime/token_projections.h"

namespace outscope {
namespace {

// 2,048 tokens at the papers' size. The system backs the pages only as they are written.
constexpr size_t kCacheBytes = 8U << 20U;

}  // namespace

TokenProjections::TokenProjections(const BiLstmShape& shape, TokenTable vectors, Linear projection)
    : vectorSize_(shape.vectorSize),
      width_(kDirections * shape.gateSize()),
      vectors_(std::move(vectors)),
      projection_(std::move(projection)),
      cached_(shape.vocabulary),
      isMet_(shape.vocabulary),
      capacity_(std::min<size_t>(shape.vocabulary, kCacheBytes / sizeof(float) / width_)) {
  cache_.reserve(capacity_ * width_);
}

std::vector<const float*> TokenProjections::of(std::span<const int32_t> tokens,
                                               Buffer<float>& overflow) const {
  std::vector<const float*> projections(tokens.size());
  std::vector<size_t> missing;
  for (size_t at = 0; at < tokens.size(); ++at) {
    projections[at] = cached_[tokens[at]].load(std::memory_order_acquire);
    if (projections[at] != nullptr) continue;
    missing.push_back(at);
    vectors_.askFor(tokens[at]);
  }
  if (missing.empty()) return projections;

  const int rows = static_cast<int>(missing.size());
  thread_local Buffer<float> inputBuffer;
  const Strided<float> inputs = inputBuffer.rows(rows, vectorSize_);
  for (int row = 0; row < rows; ++row) vectors_.read(tokens[missing[row]], inputs[row]);
  const Strided<float> computed = overflow.rows(rows, width_);
  projection_.apply(inputs, rows, computed);
  for (int row = 0; row < rows; ++row) {
    projections[missing[row]] = computed[row];
    keep(tokens[missing[row]], computed[row]);
  }
  return projections;
}

// Nothing is evicted, so readers need no lock. Half of all words come only once, and would take the
// room of common ones, so a token is kept when it comes again.
void TokenProjections::keep(int32_t token, const float* projection) const {
  const std::scoped_lock lock(keeping_);
  if (used_ == capacity_ || cached_[token].load(std::memory_order_relaxed) != nullptr) return;
  if (!isMet_[token]) {
    isMet_[token] = true;
    return;
  }
  float* slot = cache_.data() + used_++ * width_;
  std::copy_n(projection, width_, slot);
  cached_[token].store(slot, std::memory_order_release);
}

}  // namespace outscope
