#pragma once

#include <ATen/ATen.h>
#include <ATen/core/grad_mode.h>

#include <map>
#include <string>
#include <vector>

#include "trainer/parameters.h"
#include "trainer/settings.h"

namespace outscope {

// Adam (Kingma and Ba 2015) as PyTorch defines it, through ATen's fused kernel.
class Adam {
 public:
  // Moves the parameters that have a gradient.
  void step(const NamedTensors& parameters, const NamedTensors& gradients, const Recipe& recipe) {
    const at::NoGradGuard noGrad;
    std::map<float, Group> groups;  // by learning rate
    std::vector<at::Tensor> slopes;
    for (const auto& [name, gradient] : gradients) {
      Moments& moments = moments_[name];
      if (!moments.step.defined()) {
        moments = {at::zeros_like(gradient), at::zeros_like(gradient),
                   at::zeros({}, gradient.options())};
      }
      Group& group =
          groups[name.starts_with("head.") ? recipe.headLearningRate : recipe.learningRate];
      group.values.push_back(parameters.at(name));
      group.slopes.push_back(gradient);
      group.means.push_back(moments.mean);
      group.squares.push_back(moments.square);
      group.steps.push_back(moments.step);
      slopes.push_back(gradient);
    }

    // The kernel divides the gradients by this, which clips their joint norm.
    std::optional<at::Tensor> excess;
    if (recipe.gradientLimit > 0 && !slopes.empty()) {
      excess = (at::stack(at::_foreach_norm(slopes)).norm() / recipe.gradientLimit).clamp_min(1);
    }
    for (const auto& [rate, group] : groups) {
      at::_foreach_add_(group.steps, 1);
      at::_fused_adam_(group.values, group.slopes, group.means, group.squares, {}, group.steps,
                       rate, /*beta1=*/0.9, /*beta2=*/0.999, recipe.weightDecay, /*eps=*/1e-8,
                       /*amsgrad=*/false, /*maximize=*/false, excess);
    }
  }

 private:
  struct Moments {
    at::Tensor mean;
    at::Tensor square;
    at::Tensor step;
  };

  struct Group {
    std::vector<at::Tensor> values;
    std::vector<at::Tensor> slopes;
    std::vector<at::Tensor> means;
    std::vector<at::Tensor> squares;
    std::vector<at::Tensor> steps;
  };

  std::map<std::string, Moments> moments_;
};

}  // namespace outscope
