#include "trainer/ops/fused_op.h"
#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

// The energy's gradient is minus the softmax, which the forward pass yields for nothing.
struct FusedEnergy : FusedOp<FusedEnergy> {
  static at::Tensor forward(Context* context, const at::Tensor& logits, float temperature) {
    const at::Tensor probabilities = at::empty_like(logits);
    at::Tensor energies = at::empty({logits.size(0)}, at::kFloat);
    const Strided<float> from = rowsOf(logits);
    const Strided<float> to = rowsOf(probabilities);
    auto* out = energies.data_ptr<float>();
    for (int row = 0; row < logits.size(0); ++row) {
      out[row] = -kernels().softmax(from[row], sizeOf(logits, 1), temperature, to[row]);
    }
    context->save_for_backward({probabilities});
    return energies;
  }

  static Tensors backward(Context* context, const Tensors& outputGradients) {
    return {context->get_saved_variables()[0] * -outputGradients[0].unsqueeze(1), {}};
  }
};

}  // namespace

at::Tensor energy(Path path, const at::Tensor& logits, float temperature) {
  if (path == Path::Plain) return -temperature * at::logsumexp(logits / temperature, 1);
  return FusedEnergy::apply(logits.contiguous(), temperature);
}

}  // namespace outscope
