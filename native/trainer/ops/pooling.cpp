#include <limits>

#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

constexpr float kLowest = -std::numeric_limits<float>::infinity();

// Once it is known where each largest value stands, a gather gives the values and their gradient.
at::Tensor placesOfLargest(const at::Tensor& states, const at::Tensor& owners, int rows) {
  const int width = sizeOf(states, 1);
  const at::Tensor peaks = at::full({rows, width}, kLowest, at::kFloat);
  const at::Tensor places = at::zeros({rows, width}, at::kInt);
  const Strided<float> from = rowsOf(states);
  const Strided<float> best = rowsOf(peaks);
  const Strided<int32_t> found{places.data_ptr<int32_t>(), width};
  const std::span<const int64_t> ownerOf(owners.data_ptr<int64_t>(), owners.numel());
  for (int position = 0; position < std::ssize(ownerOf); ++position) {
    const float* state = from[position];
    float* peak = best[ownerOf[position]];
    int32_t* place = found[ownerOf[position]];
    for (int at = 0; at < width; ++at) {
      // With no branch, this vectorises.
      place[at] += static_cast<int32_t>(state[at] > peak[at]) * (position - place[at]);
      peak[at] = std::max(peak[at], state[at]);
    }
  }
  return places.to(at::kLong);
}

}  // namespace

at::Tensor largestStates(Path path, const at::Tensor& states, const at::Tensor& owners, int rows) {
  if (path == Path::Plain) {
    return at::full({rows, states.size(1)}, kLowest, states.options())
        .scatter_reduce(0, owners.unsqueeze(1).expand_as(states), states, "amax");
  }
  return states.gather(0, placesOfLargest(states.contiguous(), owners, rows));
}

}  // namespace outscope
