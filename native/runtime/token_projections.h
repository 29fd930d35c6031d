#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/linear.h"
#include "runtime/token_table.h"

namespace outscope {

// The first layer's input projection. It depends on the token alone, so it is kept for the
// tokens that recur, up to a bound. Safe to share between threads.
class TokenProjections {
 public:
  TokenProjections(const BiLstmShape& shape, TokenTable vectors, Linear projection);

  // For each token, its [directions, gates] projection: in the cache, or else in `overflow`.
  std::vector<const float*> of(std::span<const int32_t> tokens, Buffer<float>& overflow) const;

 private:
  void keep(int32_t token, const float* projection) const;

  int vectorSize_;
  int width_;
  TokenTable vectors_;
  Linear projection_;

  mutable std::vector<std::atomic<const float*>> cached_;  // by token
  mutable std::mutex keeping_;
  mutable std::vector<bool> isMet_;  // by token
  mutable Buffer<float> cache_;
  size_t capacity_;
  mutable size_t used_ = 0;
};

}  // namespace outscope
