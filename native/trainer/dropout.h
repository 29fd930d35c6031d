#pragma once

#include <ATen/ATen.h>

#include <limits>
#include <optional>

namespace outscope {

// An undefined mask drops nothing.
inline at::Tensor masked(const at::Tensor& values, const at::Tensor& mask) {
  return mask.defined() ? values * mask : values;
}

// Draws dropout's factors; with no generator, none.
struct MaskSource {
  std::optional<at::Generator> generator;
  at::Device device = at::kCPU;

  // 0 at `rate`, else 1 / (1 - rate). bernoulli_ spends 64 random bits a value, where 16 will do.
  at::Tensor draw(int64_t rows, int64_t columns, float rate) const {
    if (!generator || rate == 0) return {};
    const at::Tensor bits =
        at::empty({(rows * columns + 3) / 4}, at::dtype(at::kLong).device(device))
            .random_(std::numeric_limits<int64_t>::min(), std::nullopt, generator);
    const at::Tensor draws = bits.view(at::kShort).slice(0, 0, rows * columns).to(at::kFloat);
    return draws.ge_(rate * 65536 - 32768).div_(1 - rate).view({rows, columns});
  }
};

}  // namespace outscope
