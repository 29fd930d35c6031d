#include "kernels/attention.h"

#include "trainer/device.h"
#include "trainer/ops/fused_op.h"
#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

// The heads of a batch, with the attention weights that the backward pass reads again.
struct Heads : torch::CustomClassHolder {
  TransformerShape shape;
  TextSpans texts;
  at::Tensor distanceBias;
  std::vector<int64_t> weightOffsets{0};
  at::Tensor weights;

  Heads(const TransformerShape& shape, TextSpans spans, at::Tensor bias)
      : shape(shape), texts(std::move(spans)), distanceBias(std::move(bias)) {
    for (int text = 0; text < texts.size(); ++text) {
      const int64_t count = shape.heads * attentionWeightCount(texts.length(text));
      weightOffsets.push_back(weightOffsets.back() + count);
    }
    weights = at::empty({weightOffsets.back()}, at::kFloat);
  }

  // `work(head, its text's first token, its first column)`.
  template <typename Work>
  void forEach(const at::Tensor& projected, Work work) const {
    const Strided<float> rows = rowsOf(projected);
    const float* bias = distanceBias.defined() ? distanceBias.data_ptr<float>() : nullptr;
    auto* all = weights.data_ptr<float>();
    inParallel(texts.size(), [&](int text) {
      const int length = texts.length(text);
      const int64_t first = texts.offsets[text];
      const Strided<float> squares{all + weightOffsets[text], attentionWeightCount(length)};
      for (int head = 0; head < shape.heads; ++head) {
        work(headOf(shape, head, length, rows.from(first), bias, squares[head]), first,
             head * shape.headSize());
      }
    });
  }
};

struct FusedAttention : FusedOp<FusedAttention> {
  static at::Tensor forward(Context* context, const at::Tensor& projected,
                            const c10::intrusive_ptr<Heads>& heads) {
    at::Tensor out = at::empty({projected.size(0), heads->shape.width}, at::kFloat);
    heads->forEach(projected,
                   [rows = rowsOf(out)](const AttentionHead& head, int64_t first, int column) {
                     head.forward(rows.from(first, column));
                   });
    context->save_for_backward({projected});
    context->saved_data["heads"] = c10::IValue::make_capsule(heads);
    return out;
  }

  static Tensors backward(Context* context, const Tensors& outputGradients) {
    const auto heads =
        c10::static_intrusive_pointer_cast<Heads>(context->saved_data["heads"].toCapsule());
    const at::Tensor projected = context->get_saved_variables()[0];
    const at::Tensor outGradient = outputGradients[0].contiguous();
    const at::Tensor gradient = at::empty_like(projected);
    heads->forEach(projected, [&, from = rowsOf(outGradient), to = rowsOf(gradient)](
                                  const AttentionHead& head, int64_t first, int column) {
      head.backward(from.from(first, column),
                    HeadRows<float>::within(to.from(first), column, heads->shape.width));
    });
    return {gradient, {}};
  }
};

// Pads the texts to the longest, and masks the padding.
Attention plainAttention(const TextSpans& texts, const at::Tensor& distanceBias,
                         const TransformerShape& shape, at::Device device) {
  int longest = 0;
  for (int text = 0; text < texts.size(); ++text) longest = std::max(longest, texts.length(text));
  std::vector<int64_t> sources;
  std::vector<int64_t> kept;
  std::vector<float> padding;
  for (int text = 0; text < texts.size(); ++text) {
    for (int at = 0; at < longest; ++at) {
      const bool isToken = at < texts.length(text);
      if (isToken) kept.push_back(std::ssize(sources));
      sources.push_back(texts.offsets[text] + (isToken ? at : 0));
      padding.push_back(isToken ? 0 : -std::numeric_limits<float>::infinity());
    }
  }
  at::Tensor bias = upload(padding, device).view({-1, 1, 1, longest});
  if (distanceBias.defined()) {
    const at::Tensor places = at::arange(longest, at::dtype(at::kLong).device(device));
    const at::Tensor distances = places - places.unsqueeze(1) + (shape.positions - 1);
    bias = bias + distanceBias.index_select(1, distances.flatten()).view({-1, longest, longest});
  }
  return [bias, shape, longest, sources = upload(sources, device),
          kept = upload(kept, device)](const at::Tensor& projected) {
    // Queries, keys and values, each [texts, heads, longest, head size].
    const std::vector<at::Tensor> parts = projected.index_select(0, sources)
                                              .view({-1, longest, 3, shape.heads, shape.headSize()})
                                              .transpose(1, 3)
                                              .unbind(2);
    return at::scaled_dot_product_attention(parts[0], parts[1], parts[2],
                                            bias.to(projected.scalar_type()))
        .transpose(1, 2)
        .reshape({-1, shape.width})
        .index_select(0, kept);
  };
}

}  // namespace

Attention attentionWithin(Path path, const TextSpans& texts, const at::Tensor& distanceBias,
                          const TransformerShape& shape, at::Device device) {
  if (path == Path::Plain) return plainAttention(texts, distanceBias, shape, device);
  return [=](const at::Tensor& projected) {
    return FusedAttention::apply(projected.contiguous(),
                                 c10::make_intrusive<Heads>(shape, texts, distanceBias));
  };
}

}  // namespace outscope
