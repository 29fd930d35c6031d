#pragma once

#include <vector>

#include "trainer/encoder.h"
#include "trainer/settings.h"

namespace outscope {

// A pretrained transformer's trainable layers and its pooling; lib/addon/network.ts has the
// formulas. They start from the corpus's states, which the runtime's frozen layers gave once.
class Transformer : public Encoder {
 public:
  Transformer(const TrainerSettings& settings, Path path, Parameters& parameters, Corpus& corpus);

  Encoding prepare(const Ragged& texts, std::span<const int32_t> rows,
                   const MaskSource& masks) const override;

 private:
  struct Weighted {
    at::Tensor weight;
    at::Tensor bias;
  };
  struct Layer {
    Weighted attend;
    Weighted mix;
    Weighted mixNorm;
    Weighted expand;
    Weighted contract;
    Weighted contractNorm;
  };
  struct LayerMasks {
    at::Tensor mixed;
    at::Tensor contracted;
  };

  at::Tensor run(const Layer& layer, at::Tensor states, const Attention& attention,
                 const LayerMasks& masks) const;

  TransformerShape shape_;
  Dropout dropout_;
  Path path_;
  Precision precision_;
  at::Tensor states_;
  at::Tensor distanceBias_;
  std::vector<Layer> layers_;
};

}  // namespace outscope
