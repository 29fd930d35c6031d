#include "trainer/ops/fused_op.h"
#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

// A matrix as the words of a product whose depth runs along its rows.
template <typename Word>
at::Tensor wordsAlong(const at::Tensor& matrix) {
  if constexpr (std::is_same_v<Word, float>) return matrix;
  at::Tensor pairs = at::empty({matrix.size(0), matrix.size(1) / 2}, at::kInt);
  const Strided<float> from = rowsOf(matrix);
  const Strided<BFloat16Pair> to = rowsOf<BFloat16Pair>(pairs);
  inParallel(sizeOf(pairs, 0), [&, count = sizeOf(pairs, 1)](int row) {
    kernels().pairAlong(from[row], count, to[row]);
  });
  return pairs;
}

// And of one whose depth runs down its columns. An odd last row is paired with zeros.
template <typename Word>
at::Tensor wordsDown(const at::Tensor& matrix) {
  if constexpr (std::is_same_v<Word, float>) return matrix;
  const int64_t rows = matrix.size(0);
  const int columns = sizeOf(matrix, 1);
  at::Tensor pairs = at::empty({(rows + 1) / 2, columns}, at::kInt);
  const Strided<float> from = rowsOf(matrix);
  const Strided<BFloat16Pair> to = rowsOf<BFloat16Pair>(pairs);
  const std::vector<float> zeros(columns);
  inParallel(sizeOf(pairs, 0), [&](int64_t pair) {
    const float* second = 2 * pair + 1 < rows ? from[2 * pair + 1] : zeros.data();
    kernels().pairDown(from[2 * pair], second, columns, to[pair]);
  });
  return pairs;
}

template <typename Word>
struct FusedAffine : FusedOp<FusedAffine<Word>> {
  static at::Tensor forward(Context* context, const at::Tensor& inputs, const at::Tensor& weight,
                            const at::Tensor& bias) {
    context->save_for_backward({inputs, weight});
    const at::Tensor right = wordsAlong<Word>(weight);
    return parallelProduct<Word>(wordsAlong<Word>(inputs), sizeOf(weight, 0),
                                 bias.data_ptr<float>(),
                                 [&](PackedMatrix<Word>& matrix, Range columns) {
                                   matrix.packTransposed(sizeOf(right, 1), columns.size,
                                                         rowsOf<Word>(right).from(columns.begin));
                                 });
  }

  static Tensors backward(Context* context, const Tensors& outputGradients) {
    const Tensors saved = context->get_saved_variables();
    const at::Tensor gradient = outputGradients[0].contiguous();

    Tensors gradients(3);
    if (context->needs_input_grad(0)) {
      const at::Tensor weight = wordsDown<Word>(saved[1]);
      const Strided<Word> rows = rowsOf<Word>(weight);
      gradients[0] =
          parallelProduct<Word>(wordsAlong<Word>(gradient), sizeOf(weight, 1), nullptr,
                                [&](PackedMatrix<Word>& matrix, Range columns) {
                                  matrix.pack(sizeOf(weight, 0), columns.size,
                                              [&](int row) { return rows[row] + columns.begin; });
                                });
    }
    if (context->needs_input_grad(1)) {
      const at::Tensor left = wordsDown<Word>(gradient);
      const at::Tensor right = wordsDown<Word>(saved[0]);
      gradients[1] = at::empty_like(saved[1]);
      sumOuterProducts<Word>(
          sizeOf(left, 0), [rows = rowsOf<Word>(left)](int row) { return rows[row]; },
          [rows = rowsOf<Word>(right)](int row) { return rows[row]; }, gradients[1]);
    }
    if (context->needs_input_grad(2)) gradients[2] = gradient.sum(0);
    return gradients;
  }
};

template <typename Word>
at::Tensor fusedAffine(const at::Tensor& inputs, const at::Tensor& weight, const at::Tensor& bias) {
  return FusedAffine<Word>::apply(inputs.contiguous(), weight.contiguous(), bias.contiguous());
}

}  // namespace

at::Tensor affine(Path path, const at::Tensor& inputs, const at::Tensor& weight,
                  const at::Tensor& bias, Precision precision) {
  if (path == Path::Plain) {
    const at::ScalarType type = precision == Precision::Mixed ? at::kBFloat16 : at::kFloat;
    return at::linear(inputs.to(type), weight.to(type), bias.to(type));
  }
  if (precision == Precision::Mixed && kernels().multiplyBFloat16 != nullptr) {
    require(weight.size(0) % 2 == 0 && weight.size(1) % 2 == 0, "bfloat16 needs even widths");
    return fusedAffine<BFloat16Pair>(inputs, weight, bias);
  }
  return fusedAffine<float>(inputs, weight, bias);
}

}  // namespace outscope
