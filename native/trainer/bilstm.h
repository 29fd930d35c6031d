#pragma once

#include <vector>

#include "trainer/encoder.h"
#include "trainer/settings.h"

namespace outscope {

// Token vectors, bidirectional LSTM layers, and the last one's final or largest states.
class BiLstm : public Encoder {
 public:
  BiLstm(const TrainerSettings& settings, Path path, Parameters& parameters, const Ragged& corpus);

  Encoding prepare(const Ragged& texts, std::span<const int32_t> rows,
                   const MaskSource& masks) const override;

 private:
  BiLstmShape shape_;
  Dropout dropout_;
  Path path_;
  Precision precision_;
  at::Tensor tokens_;  // the whole corpus's
  at::Tensor vectors_;
  std::vector<LstmWeights> layers_;
};

}  // namespace outscope
