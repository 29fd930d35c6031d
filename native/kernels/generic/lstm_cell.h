// c = f c' + i g and h = o tanh(c), where i, f and o are sigmoids and g is a tanh.
#pragma once

#include "kernels/generic/activations.h"

// `use(unit, tanh of the cells there)` for each vector of units.
template <typename Use>
OUTSCOPE_INLINE void withCellOutputs(const float* cell, int size, Use use) {
  inGroups(size / kLanes, [=]<int Size>(int first) {
    const auto outputs =
        hyperbolicTangents<Size>([&](int m) { return load(cell + (first + m) * kLanes); });
    OUTSCOPE_UNROLL
    for (int m = 0; m < Size; ++m) use((first + m) * kLanes, outputs.at[m]);
  });
}

inline void cellForward(const CellStep& given) {
  const CellStep step = given;  // which no store can change
  const int size = step.size;
  const float* upcoming = step.upcoming == nullptr ? step.projected : step.upcoming;
  for (int unit = 0; unit < size; unit += kLanes) {
    // A few lines at a time: asked for all at once, they would queue and hold up the arithmetic.
    prefetchRow(upcoming + 4 * unit, 4 * kLanes);
    const auto gates = squashed<4>(
        [&](int gate) {
          const int at = gate * size + unit;
          return load(step.projected + at) + load(step.recurrent + at);
        },
        [](int gate) { return gate == 2 ? Squash::Tanh : Squash::Sigmoid; });
    OUTSCOPE_UNROLL
    for (int gate = 0; gate < 4; ++gate) store(step.gates + gate * size + unit, gates.at[gate]);
    const auto [i, f, g, o] = gates.at;
    store(step.cell + unit, multiplyAdd(f, load(step.cellBefore + unit), i * g));
  }
  withCellOutputs(step.cell, size, [=](int unit, Floats t) {
    store(step.hidden + unit, load(step.gates + 3 * size + unit) * t);
  });
}

// sigmoid' = s (1 - s) and tanh' = 1 - t^2, from the activations that the forward pass kept.
inline void cellBackward(const CellStepGradient& given) {
  withCellOutputs(given.cell, given.size, [step = given](int unit, Floats t) {
    const auto [size, gates, cellBefore, cell, hiddenGradient, cellGradient, gateGradient] = step;
    const Floats one = splat(1.0F);
    const Floats i = load(gates + unit);
    const Floats f = load(gates + size + unit);
    const Floats g = load(gates + 2 * size + unit);
    const Floats o = load(gates + 3 * size + unit);
    const Floats dh = load(hiddenGradient + unit);
    const Floats dc = multiplyAdd(dh * o, one - t * t, load(cellGradient + unit));

    store(gateGradient + unit, dc * g * i * (one - i));
    store(gateGradient + size + unit, dc * load(cellBefore + unit) * f * (one - f));
    store(gateGradient + 2 * size + unit, dc * i * (one - g * g));
    store(gateGradient + 3 * size + unit, dh * t * o * (one - o));
    store(cellGradient + unit, dc * f);
  });
}
