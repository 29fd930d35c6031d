#pragma once

#include <memory>

#include "trainer/bilstm.h"
#include "trainer/ops/unit_rows.h"
#include "trainer/transformer.h"

namespace outscope {

// An encoder and a head, with the weights that training starts from.
class Classifier {
 public:
  Classifier(const TrainerSettings& settings, Corpus& corpus, Path path,
             const at::Generator& generator, at::Device device)
      : shape_(settings.shape),
        featureDropout_(settings.dropout.features),
        path_(path),
        parameters_{settings.pretrained, generator, device, {}} {
    if (std::holds_alternative<BiLstmShape>(shape_.encoder)) {
      encoder_ = std::make_unique<BiLstm>(settings, path, parameters_, corpus.texts);
    } else {
      encoder_ = std::make_unique<Transformer>(settings, path, parameters_, corpus);
    }
    const int width = shape_.featureSize();
    weight_ = parameters_.fresh("head.weight", {shape_.classes, width}, width);
    bias_ = shape_.hasCosineHead() ? at::zeros({shape_.classes}, weight_.options())
                                   : parameters_.fresh("head.bias", {shape_.classes}, width);
  }

  // A classifier's way through one batch.
  struct View {
    Encoding encoding;
    at::Tensor featureMask;
  };

  Path path() const { return path_; }
  const NamedTensors& parameters() const { return parameters_.trainable; }

  View prepare(const Ragged& texts, std::span<const int32_t> rows, const MaskSource& masks) const {
    require(!rows.empty(), "a batch needs a row");
    return {encoder_->prepare(texts, rows, masks),
            masks.draw(std::ssize(rows), shape_.featureSize(), featureDropout_)};
  }

  at::Tensor features(const View& view, const LayerInput& input) const {
    const at::Tensor features = view.encoding.features(input);
    return shape_.hasCosineHead() ? unitRows(features) : features;
  }

  at::Tensor logits(const View& view, const at::Tensor& features) const {
    const at::Tensor weight =
        shape_.hasCosineHead() ? unitRows(weight_) * shape_.cosineScale : weight_;
    return affine(path_, masked(features, view.featureMask), weight, bias_);
  }

 private:
  NetworkShape shape_;
  float featureDropout_;
  Path path_;
  Parameters parameters_;
  std::unique_ptr<const Encoder> encoder_;
  at::Tensor weight_;
  at::Tensor bias_;
};

}  // namespace outscope
