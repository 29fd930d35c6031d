#include "trainer/ops/fused_op.h"
#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

// The forward pass has the slopes for almost nothing, and keeps them in place of its inputs.
struct FusedGelu : FusedOp<FusedGelu> {
  static at::Tensor forward(Context* context, const at::Tensor& inputs) {
    at::Tensor out = at::empty_like(inputs);
    const at::Tensor slopes = inputs.requires_grad() ? at::empty_like(inputs) : at::Tensor();
    const Strided<float> kept = slopes.defined() ? rowsOf(slopes) : Strided<float>{};
    inParallel(sizeOf(inputs, 0),
               [kept, from = rowsOf(inputs), to = rowsOf(out), width = sizeOf(inputs, 1)](int row) {
                 kernels().gelu(from[row], width, to[row], kept[row]);
               });
    context->save_for_backward({slopes});
    return out;
  }

  static Tensors backward(Context* context, const Tensors& outputGradients) {
    return {context->get_saved_variables()[0] * outputGradients[0]};
  }
};

}  // namespace

at::Tensor gelu(Path path, const at::Tensor& inputs) {
  return path == Path::Plain ? at::gelu(inputs) : FusedGelu::apply(inputs.contiguous());
}

}  // namespace outscope
