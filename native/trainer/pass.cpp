#include "trainer/pass.h"

#include <torch/csrc/autograd/autograd.h>

#include "trainer/losses/loss.h"
#include "trainer/ops/unit_rows.h"

namespace outscope {
namespace {

// The view that Zeng et al. 2021 contrast with: each token moves `length` along the gradient of the
// cross-entropy at its vector. The probe computes no weight's gradient.
at::Tensor adversarialShift(const LossInput& clean, const at::Tensor& vectors, float length) {
  const at::Tensor loss = computeLoss({"crossEntropy", {{"margin", 0.0F}}}, clean);
  return length * unitRows(torch::autograd::grad({loss}, {vectors}, {}, /*retain_graph=*/true)[0]);
}

LossInput forward(const Classifier& network, const Classifier::View& view, const at::Tensor& labels,
                  float adversarialStep) {
  LayerInput input = view.encoding.input;
  // Frozen vectors need a gradient for the probe, but the optimiser never asks for it.
  if (adversarialStep > 0) input = {input.expanded().requires_grad_(), {}};

  LossInput outputs{.path = network.path(), .labels = labels};
  outputs.features = network.features(view, input);
  outputs.logits = network.logits(view, outputs.features);
  if (adversarialStep > 0) {
    input.values = input.values + adversarialShift(outputs, input.values, adversarialStep);
    outputs.secondView = network.features(view, input);
  }
  return outputs;
}

}  // namespace

Pass runPass(const Classifier& network, const Classifier::View& view, const at::Tensor& labels,
             const Recipe& recipe) {
  require(!recipe.losses.empty(), "a recipe needs a loss");
  const LossInput outputs = forward(network, view, labels, recipe.adversarialStep);

  Pass pass;
  std::vector<at::Tensor> weighted;
  for (const LossTerm& term : recipe.losses) {
    const at::Tensor loss = computeLoss(term, outputs);
    pass.losses[term.name] = loss.detach();
    weighted.push_back(loss * term["weight"]);
  }

  const at::Tensor total = at::stack(weighted).sum();
  // A loss on the features alone reaches nothing when every layer is frozen.
  if (!total.requires_grad()) return pass;

  std::vector<at::Tensor> parameters;
  for (const auto& [name, parameter] : network.parameters()) parameters.push_back(parameter);
  const std::vector<at::Tensor> gradients =
      torch::autograd::grad({total}, parameters, {}, /*retain_graph=*/false,
                            /*create_graph=*/false, /*allow_unused=*/true);
  auto gradient = gradients.begin();
  for (const auto& [name, parameter] : network.parameters()) {
    if (gradient->defined()) pass.gradients[name] = gradient->contiguous();
    ++gradient;
  }
  return pass;
}

}  // namespace outscope
