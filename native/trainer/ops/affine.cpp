#include "trainer/ops/fused_op.h"
#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

template <typename Word>
struct FusedAffine : FusedOp<FusedAffine<Word>> {
  static at::Tensor forward(Context* context, const at::Tensor& inputs, const at::Tensor& weight,
                            const at::Tensor& bias) {
    context->save_for_backward({inputs, weight});
    return parallelProduct<Word>(
        inputs, sizeOf(weight, 0), bias.data_ptr<float>(), [&](Factor<Word>& right, Range columns) {
          right.packTransposed(sizeOf(weight, 1), columns.size, rowsOf(weight).from(columns.begin));
        });
  }

  static Tensors backward(Context* context, const Tensors& outputGradients) {
    const Tensors saved = context->get_saved_variables();
    const at::Tensor& weight = saved[1];
    const at::Tensor gradient = outputGradients[0].contiguous();

    Tensors gradients(3);
    if (context->needs_input_grad(0)) {
      gradients[0] = parallelProduct<Word>(
          gradient, sizeOf(weight, 1), nullptr, [&](Factor<Word>& right, Range columns) {
            const Strided<float> rows = rowsOf(weight).from(0, columns.begin);
            right.pack(sizeOf(weight, 0), columns.size, [&](int row) { return rows[row]; });
          });
    }
    if (context->needs_input_grad(1)) {
      gradients[1] = at::empty_like(weight);
      sumOuterProducts<Word>(sizeOf(gradient, 0), rowsOf(gradient), rowsOf(saved[0]), gradients[1]);
    }
    if (context->needs_input_grad(2)) gradients[2] = gradient.sum(0);
    return gradients;
  }
};

}  // namespace

at::Tensor affine(Path path, const at::Tensor& inputs, const at::Tensor& weight,
                  const at::Tensor& bias, Precision precision) {
  if (path == Path::Plain) {
    const at::ScalarType type = precision == Precision::Mixed ? at::kBFloat16 : at::kFloat;
    return at::linear(inputs.to(type), weight.to(type), bias.to(type));
  }
  return applyIn<FusedAffine>(precision, inputs.contiguous(), weight.contiguous(),
                              bias.contiguous());
}

}  // namespace outscope
