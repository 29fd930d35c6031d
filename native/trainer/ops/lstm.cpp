#include <torch/csrc/autograd/graph_task.h>

#include <span>
#include <vector>

#include "trainer/ops/fused_op.h"
#include "trainer/ops/ops.h"
#include "trainer/ops/products.h"

namespace outscope {
namespace {

// Which positions are walked, and which row of the projections each reads.
struct Layout : torch::CustomClassHolder {
  std::shared_ptr<const Packing> packing;
  at::Tensor sources;

  Layout(std::shared_ptr<const Packing> batch, at::Tensor rows)
      : packing(std::move(batch)), sources(std::move(rows)) {}
};

// Rows never meet in the recurrence, so a thread takes one direction of a run of slots through
// every step, with no barrier, and with that direction's weights in its own cache.
template <typename Walk>
void walkInParallel(const Packing& packing, Walk walk) {
  const int slices = std::max(1, at::get_num_threads() / kDirections);
  inParallel(kDirections * slices, [&](int part) {
    walk(part % kDirections, share(packing.slots(), 1, part / kDirections, slices));
  });
}

// A step as one slice of the slots sees it: numbered from the slice's first slot.
Packing::Step within(Packing::Step step, Range slice) {
  return {.begin = step.begin + slice.begin,
          .slots = std::clamp(step.slots - slice.begin, 0, slice.size),
          .previous = step.previous + slice.begin,
          .carried = std::clamp(step.carried - slice.begin, 0, slice.size)};
}

// One direction's half of each row of a [rows, directions x width] tensor.
Strided<float> half(const at::Tensor& tensor, int direction) {
  return rowsOf(tensor).from(0, direction * tensor.size(1) / kDirections);
}

template <typename Word>
struct FusedRecurrence : FusedOp<FusedRecurrence<Word>> {
  static at::Tensor forward(Context* context, const at::Tensor& projected,
                            const at::Tensor& recurrent, const c10::intrusive_ptr<Layout>& layout) {
    const Packing& packing = *layout->packing;
    const int64_t* sources =
        layout->sources.defined() ? layout->sources.data_ptr<int64_t>() : nullptr;
    const int size = sizeOf(recurrent, 2);
    // Nothing else reads the projections, so where each serves one position its gates replace it.
    const at::Tensor allGates =
        sources == nullptr ? projected.detach()
                           : at::empty({packing.positions(), projected.size(1)}, at::kFloat);
    const at::Tensor allCells = at::empty({packing.positions(), kDirections * size}, at::kFloat);
    at::Tensor allHidden = at::empty_like(allCells);
    const std::vector<float> zeros(recurrent.size(1));

    walkInParallel(packing, [&](int direction, Range slice) {
      thread_local Factor<Word> weights;
      weights.packTransposed(size, kGates * size, {rowsOf(recurrent)[direction], size});
      const Strided<float> inputs = half(projected, direction);
      const Strided<float> gates = half(allGates, direction);
      const Strided<float> cells = half(allCells, direction);
      const Strided<float> hidden = half(allHidden, direction);
      thread_local Buffer<float> shareBuffer;
      const Strided<float> shares = shareBuffer.rows(slice.size, std::ssize(zeros));
      const auto inputAt = [&](int at) { return inputs[sources == nullptr ? at : sources[at]]; };

      for (int turn = 0; turn < packing.steps(); ++turn) {
        const Packing::Step step = within(packing.walk(direction, turn), slice);
        weights.multiply(hidden.from(step.previous), step.carried, shares);
        for (int slot = 0; slot < step.slots; ++slot) {
          const int at = step.begin + slot;
          const bool carried = slot < step.carried;
          const int next = slot + 1 < step.slots ? at + 1 : at;
          if (sources != nullptr) prefetchRow(gates[next], kGates * size);
          kernels().cellForward({.size = size,
                                 .projected = inputAt(at),
                                 .recurrent = carried ? shares[slot] : zeros.data(),
                                 .cellBefore = carried ? cells[step.previous + slot] : zeros.data(),
                                 .gates = gates[at],
                                 .cell = cells[at],
                                 .hidden = hidden[at],
                                 .upcoming = inputAt(next)});
        }
      }
    });

    context->save_for_backward({recurrent, allGates, allCells, allHidden});
    context->saved_data["layout"] = c10::IValue::make_capsule(layout);
    context->saved_data["projectedRows"] = projected.size(0);
    return allHidden;
  }

  static Tensors backward(Context* context, const Tensors& outputGradients) {
    const Tensors saved = context->get_saved_variables();
    const auto layout =
        c10::static_intrusive_pointer_cast<Layout>(context->saved_data["layout"].toCapsule());
    const at::Tensor gateGradients =
        walkBack(*layout->packing, saved[0], saved[1], saved[2], outputGradients[0]);

    Tensors gradients{gateGradients, {}, {}};
    if (layout->sources.defined()) {
      gradients[0] =
          sumBySource(gateGradients, layout->sources, context->saved_data["projectedRows"].toInt());
    }
    if (context->needs_input_grad(1)) {
      gradients[1] = at::empty_like(saved[0]);
      for (int direction = 0; direction < kDirections; ++direction) {
        sumRecurrentGradient(*layout->packing, direction, half(gateGradients, direction),
                             half(saved[3], direction), gradients[1][direction]);
      }
    }
    return gradients;
  }

 private:
  // Backpropagation through time: the gradient at every position's gates.
  static at::Tensor walkBack(const Packing& packing, const at::Tensor& recurrent,
                             const at::Tensor& allGates, const at::Tensor& allCells,
                             const at::Tensor& outputGradient) {
    const int size = sizeOf(recurrent, 2);
    const at::Tensor allHiddenGradients = outputGradient.clone(at::MemoryFormat::Contiguous);
    // The last pass over a graph can write each gradient over its gate.
    at::Tensor allGateGradients =
        torch::autograd::get_current_graph_task_keep_graph() ? at::empty_like(allGates) : allGates;
    const std::vector<float> zeros(size);

    walkInParallel(packing, [&](int direction, Range slice) {
      thread_local Factor<Word> weights;
      const Strided<float> stored{rowsOf(recurrent)[direction], size};
      weights.pack(kGates * size, size, [&](int row) { return stored[row]; });
      const Strided<float> gates = half(allGates, direction);
      const Strided<float> cells = half(allCells, direction);
      const Strided<float> hiddenGradients = half(allHiddenGradients, direction);
      const Strided<float> gateGradients = half(allGateGradients, direction);
      std::vector<float> cellStorage(static_cast<size_t>(slice.size) * size);
      const Strided<float> cellGradients{cellStorage.data(), size};

      for (int turn = packing.steps() - 1; turn >= 0; --turn) {
        const Packing::Step step = within(packing.walk(direction, turn), slice);
        for (int slot = 0; slot < step.slots; ++slot) {
          const int at = step.begin + slot;
          if (slot + 1 < step.slots) {
            prefetchRow(gates[at + 1], kGates * size);
            prefetchRow(cells[at + 1], size);
          }
          kernels().cellBackward(
              {.size = size,
               .gates = gates[at],
               .cellBefore = slot < step.carried ? cells[step.previous + slot] : zeros.data(),
               .cell = cells[at],
               .hiddenGradient = hiddenGradients[at],
               .cellGradient = cellGradients[slot],
               .gateGradient = gateGradients[at]});
        }
        const Strided<float> earlier = hiddenGradients.from(step.previous);
        weights.multiply(gateGradients.from(step.begin), step.carried, earlier, earlier);
      }
    });
    return allGateGradients;
  }

  // Pairs each position's gate gradient with the state it was given; a zero state adds nothing.
  static void sumRecurrentGradient(const Packing& packing, int direction,
                                   Strided<float> gateGradients, Strided<float> hidden,
                                   const at::Tensor& out) {
    std::vector<const float*> slopes;
    std::vector<const float*> states;
    for (int turn = 0; turn < packing.steps(); ++turn) {
      const Packing::Step step = packing.walk(direction, turn);
      for (int slot = 0; slot < step.carried; ++slot) {
        slopes.push_back(gateGradients[step.begin + slot]);
        states.push_back(hidden[step.previous + slot]);
      }
    }
    sumOuterProducts<Word>(static_cast<int>(slopes.size()), slopes, states, out);
  }

  // ATen's index_add does this on one thread, with a dispatch for every row.
  static at::Tensor sumBySource(const at::Tensor& values, const at::Tensor& sources, int64_t rows) {
    at::Tensor sums = at::zeros({rows, values.size(1)}, at::kFloat);
    const int threads = at::get_num_threads();
    inParallel(threads, [&](int part) {
      const Range columns = share(sizeOf(values, 1), kPanelWidth, part, threads);
      const Strided<float> from = rowsOf(values).from(0, columns.begin);
      const Strided<float> to = rowsOf(sums).from(0, columns.begin);
      const std::span<const int64_t> targets(sources.data_ptr<int64_t>(), sources.numel());
      for (ptrdiff_t at = 0; at < std::ssize(targets); ++at) {
        float* sum = to[targets[at]];
        std::transform(sum, sum + columns.size, from[at], sum, std::plus());
      }
    });
    return sums;
  }
};

// ATen's four tensors for each direction, with a second bias of zeros. They are views of one buffer
// in cuDNN's order, every matrix and then every bias; given others, it warns and copies each.
std::vector<at::Tensor> inCudnnLayout(const LstmWeights& weights) {
  const at::Tensor matrices = at::cat({weights.input.flatten(1), weights.recurrent.flatten(1)}, 1);
  const at::Tensor biases = at::cat({weights.bias, at::zeros_like(weights.bias)}, 1);
  const int64_t gates = weights.bias.size(1);
  const int64_t input = gates * weights.input.size(2);
  const int64_t recurrent = gates * weights.recurrent.size(2);
  const std::vector<at::Tensor> parts =
      at::cat({matrices.flatten(), biases.flatten()})
          .split_with_sizes({input, recurrent, input, recurrent, gates, gates, gates, gates});
  const auto matrix = [&](int part) { return parts[part].view({gates, -1}); };
  return {matrix(0), matrix(1), parts[4], parts[5], matrix(2), matrix(3), parts[6], parts[7]};
}

at::Tensor plainLstmLayer(const LayerInput& input, const LstmWeights& weights,
                          const Packing& packing) {
  std::vector<int64_t> widths(packing.steps());
  for (int step = 0; step < packing.steps(); ++step) widths[step] = packing.slotsAt(step);
  const at::Tensor zero =
      at::zeros({kDirections, packing.slots(), weights.recurrent.size(2)}, input.values.options());
  return std::get<0>(at::lstm(
      input.expanded(), at::tensor(widths), {zero, zero}, inCudnnLayout(weights),
      /*has_biases=*/true, /*num_layers=*/1, /*dropout=*/0, /*train=*/at::GradMode::is_enabled(),
      /*bidirectional=*/true));
}

}  // namespace

at::Tensor lstmLayer(Path path, const LayerInput& input, const LstmWeights& weights,
                     const std::shared_ptr<const Packing>& packing, Precision precision) {
  if (path == Path::Plain) return plainLstmLayer(input, weights, *packing);
  // One product projects every step's input, for both directions.
  const at::Tensor projected =
      affine(path, input.values, weights.input.flatten(0, 1), weights.bias.flatten(), precision);
  return applyIn<FusedRecurrence>(precision, projected, weights.recurrent,
                                  c10::make_intrusive<Layout>(packing, input.sources));
}

}  // namespace outscope
