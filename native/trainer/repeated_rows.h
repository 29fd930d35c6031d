// Reading and summing rows by indices that repeat, with the same result on every run. ATen's
// index_add, which is also index_select's gradient, sums in no fixed order on a GPU; and its
// index_put, which sorts there, sums in no fixed order on a CPU.
#pragma once

#include <ATen/ATen.h>

namespace outscope {

// result[i] = values[indices[i]]
inline at::Tensor takeRows(const at::Tensor& values, const at::Tensor& indices) {
  return values.is_cpu() ? values.index_select(0, indices) : values.index({indices});
}

// result[owners[i]] += values[i], for a result of `rows` rows.
inline at::Tensor sumRows(const at::Tensor& values, const at::Tensor& owners, int64_t rows) {
  const at::Tensor zeros = at::zeros({rows, values.size(1)}, values.options());
  return values.is_cpu() ? zeros.index_add(0, owners, values)
                         : zeros.index_put({owners}, values, /*accumulate=*/true);
}

}  // namespace outscope
