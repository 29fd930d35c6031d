#include "trainer/trainer.h"

#include <ATen/Parallel.h>

#include "trainer/adam.h"
#include "trainer/bilstm.h"
#include "trainer/pass.h"

namespace outscope {
namespace {

std::vector<float> toVector(const at::Tensor& tensor) {
  const at::Tensor values = tensor.detach().cpu().contiguous();
  return {values.data_ptr<float>(), values.data_ptr<float>() + values.numel()};
}

Weights toWeights(const NamedTensors& tensors) {
  Weights weights;
  for (const auto& [name, tensor] : tensors) weights[name] = toVector(tensor);
  return weights;
}

// LibTorch's default generator is shared by the process, so each job takes its own.
at::Generator seededGenerator(at::Device device, uint64_t seed) {
  at::Generator generator = at::globalContext().defaultGenerator(device).clone();
  generator.set_current_seed(seed);
  return generator;
}

}  // namespace

struct Trainer::State {
  at::Device device;
  Path path;
  at::Generator generator;
  BiLstm network;
  Adam optimiser;

  State(const TrainerSettings& settings, uint64_t seed)
      : device(settings.device),
        path(settings.plain || !device.is_cpu() ? Path::Plain : Path::Fused),
        generator(seededGenerator(device, seed)),
        network(settings, path, generator) {}

  Pass pass(const Corpus& corpus, std::span<const int32_t> rows, const Recipe& recipe) const {
    std::vector<int32_t> inScopeFirst(rows.begin(), rows.end());
    std::ranges::stable_partition(inScopeFirst,
                                  [&](int32_t row) { return corpus.labels[row] >= 0; });
    const Batch batch(corpus, inScopeFirst, device);
    return runPass(network, path, batch, network.drawMasks(batch, generator), recipe);
  }
};

Trainer::Trainer(TrainerSettings settings, Corpus corpus)
    : settings_(std::move(settings)), corpus_(std::move(corpus)) {
  const NetworkShape& shape = settings_.shape;
  shape.check();
  require(std::ssize(settings_.vectors) == int64_t{shape.vocabulary} * shape.vectorSize,
          "the vectors must fill the token table");
  require(settings_.threads > 0, "training needs at least one thread");
  require(std::ssize(corpus_.labels) == rows() &&
              std::ranges::all_of(corpus_.labels, [&](int32_t at) { return at < shape.classes; }),
          "each text needs a label below the number of classes");
}

Trainer::~Trainer() = default;

Trainer::State& Trainer::state() {
  require(state_ != nullptr, "the trainer has not been started");
  return *state_;
}

void Trainer::restart(uint64_t seed) {
  // OpenMP's thread count belongs to the calling thread. LibTorch sets it on first use, from a
  // global that another job may have changed, so that has to happen before we set it.
  at::internal::lazy_init_num_threads();
  at::set_num_threads(settings_.threads);
  state_ = std::make_unique<State>(settings_, seed);
}

void Trainer::resetOptimiser() { state().optimiser = {}; }

LossValues Trainer::step(const Ragged& batches, const Recipe& recipe) {
  State& job = state();
  NamedTensors totals;
  for (int batch = 0; batch < batches.size(); ++batch) {
    const Pass pass = job.pass(corpus_, batches[batch], recipe);
    job.optimiser.step(job.network.parameters(), pass.gradients, recipe);
    for (const auto& [name, loss] : pass.losses) {
      totals[name] = batch == 0 ? loss : totals[name] + loss;
    }
  }
  LossValues sums;
  for (const auto& [name, total] : totals) sums[name] = total.item<float>();
  return sums;
}

Weights Trainer::gradients(const Ragged& batches, const Recipe& recipe) {
  require(batches.size() == 1, "gradients are of one batch");
  return toWeights(state().pass(corpus_, batches[0], recipe).gradients);
}

std::vector<float> Trainer::logits(const Ragged& batches) {
  const State& job = state();
  const at::NoGradGuard noGrad;
  std::vector<at::Tensor> parts;
  for (int at = 0; at < batches.size(); ++at) {
    const Batch batch(corpus_, batches[at], job.device);
    const at::Tensor features = job.network.features(batch, job.network.embed(batch), {});
    parts.push_back(job.network.logits(features, {}));
  }
  return parts.empty() ? std::vector<float>() : toVector(at::cat(parts));
}

Weights Trainer::weights() { return toWeights(state().network.parameters()); }

void Trainer::setWeights(const Weights& weights) {
  const at::NoGradGuard noGrad;
  for (const auto& [name, parameter] : state().network.parameters()) {
    const std::span<const float> values = weightNamed(weights, name, parameter.numel());
    parameter.copy_(at::tensor(at::ArrayRef(values.data(), values.size())).view_as(parameter));
  }
}

}  // namespace outscope
