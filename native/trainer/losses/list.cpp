#include <map>
#include <string_view>

#include "trainer/losses/contrastive.h"
#include "trainer/losses/cross_entropy.h"
#include "trainer/losses/energy_bound.h"
#include "trainer/losses/energy_margin.h"
#include "trainer/losses/entropy.h"
#include "trainer/losses/scope.h"

namespace outscope {

at::Tensor computeLoss(const LossTerm& term, const LossInput& input) {
  static const std::map<std::string_view, at::Tensor (*)(const LossTerm&, const LossInput&)> losses{
      {"contrastive", contrastiveLoss}, {"crossEntropy", crossEntropyLoss},
      {"energyBound", energyBoundLoss}, {"energyMargin", energyMarginLoss},
      {"entropy", entropyLoss},         {"scope", scopeLoss},
  };
  const auto found = losses.find(term.name);
  if (found == losses.end()) throw std::invalid_argument("there is no loss named " + term.name);
  return found->second(term, input);
}

}  // namespace outscope
