#include <span>

#include "trainer/ops/fused_op.h"
#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

// Finite, so that a lone row's logsumexp stays finite and masking it out leaves no NaN.
constexpr float kLeftOut = -1e30F;

// One pass over each row gives its term and its gradient, softmax - [positive] / positives,
// with none of the plain form's masks.
struct FusedContrast : FusedOp<FusedContrast> {
  static at::Tensor forward(Context* context, const at::Tensor& similarities,
                            const at::Tensor& labelTensor) {
    const int rows = sizeOf(similarities, 0);
    const std::span<const int64_t> labels(labelTensor.data_ptr<int64_t>(), rows);
    const at::Tensor gradient = similarities.clone();
    double total = 0;
    int anchors = 0;
    std::vector<int> positives;
    for (int row = 0; row < rows; ++row) {
      float* values = rowsOf(gradient)[row];
      positives.clear();
      float attraction = 0;
      for (int other = 0; other < rows; ++other) {
        if (labels[other] != labels[row] || other == row) continue;
        positives.push_back(other);
        attraction += values[other];
      }
      if (positives.empty()) {
        std::fill_n(values, rows, 0.0F);
        continue;
      }
      const float each = 1.0F / static_cast<float>(positives.size());
      values[row] = kLeftOut;
      total += kernels().softmax(values, rows, 1, values) - attraction * each;
      for (const int other : positives) values[other] -= each;
      ++anchors;
    }
    anchors = std::max(1, anchors);
    context->save_for_backward({gradient.div_(anchors)});
    return at::scalar_tensor(total / anchors, at::kFloat);
  }

  static Tensors backward(Context* context, const Tensors& outputGradients) {
    return {context->get_saved_variables()[0] * outputGradients[0], {}};
  }
};

at::Tensor plainContrast(const at::Tensor& similarities, const at::Tensor& labels) {
  const at::Tensor self = at::eye(labels.size(0), labels.options().dtype(at::kBool));
  const at::Tensor positive = (labels.unsqueeze(0) == labels.unsqueeze(1)) & ~self;
  const at::Tensor positives = positive.sum(1);
  const at::Tensor terms = at::logsumexp(similarities.masked_fill(self, kLeftOut), 1) -
                           (similarities * positive).sum(1) / positives.clamp_min(1);
  const at::Tensor isAnchor = positives > 0;
  return (terms * isAnchor).sum() / isAnchor.sum().clamp_min(1);
}

}  // namespace

at::Tensor contrast(Path path, const at::Tensor& similarities, const at::Tensor& labels) {
  if (path == Path::Plain) return plainContrast(similarities, labels);
  return FusedContrast::apply(similarities.contiguous(), labels.contiguous());
}

}  // namespace outscope
