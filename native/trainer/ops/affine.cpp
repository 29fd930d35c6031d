#include "trainer/ops/fused_op.h"
#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

struct FusedAffine : FusedOp<FusedAffine> {
  static at::Tensor forward(Context* context, const at::Tensor& inputs, const at::Tensor& weight,
                            const at::Tensor& bias) {
    context->save_for_backward({inputs, weight});
    return parallelProduct(inputs, sizeOf(weight, 0), bias.data_ptr<float>(),
                           [&](PackedMatrix<float>& matrix, Range columns) {
                             matrix.packTransposed(sizeOf(weight, 1), columns.size,
                                                   rowsOf(weight).from(columns.begin));
                           });
  }

  static Tensors backward(Context* context, const Tensors& outputGradients) {
    const Tensors saved = context->get_saved_variables();
    const Strided<float> inputs = rowsOf(saved[0]);
    const Strided<float> weight = rowsOf(saved[1]);
    const at::Tensor gradient = outputGradients[0].contiguous();
    const Strided<float> gradientRows = rowsOf(gradient);

    Tensors gradients(3);
    if (context->needs_input_grad(0)) {
      gradients[0] = parallelProduct(
          gradient, sizeOf(saved[0], 1), nullptr, [&](PackedMatrix<float>& matrix, Range columns) {
            matrix.pack(sizeOf(gradient, 1), columns.size,
                        [&](int row) { return weight[row] + columns.begin; });
          });
    }
    if (context->needs_input_grad(1)) {
      gradients[1] = at::empty_like(saved[1]);
      sumOuterProducts(
          sizeOf(gradient, 0), [&](int row) { return gradientRows[row]; },
          [&](int row) { return inputs[row]; }, gradients[1]);
    }
    if (context->needs_input_grad(2)) gradients[2] = gradient.sum(0);
    return gradients;
  }
};

}  // namespace

at::Tensor affine(Path path, const at::Tensor& inputs, const at::Tensor& weight,
                  const at::Tensor& bias) {
  if (path == Path::Plain) return at::linear(inputs, weight, bias);
  return FusedAffine::apply(inputs.contiguous(), weight.contiguous(), bias.contiguous());
}

}  // namespace outscope
