// c = f c' + i g and h = o tanh(c), where i, f and o are sigmoids and g is a tanh.
#pragma once

#include "kernels/generic/activations.h"

// Short loops with independent turns let the processor overlap the exponentials' long chains.
inline void cellForward(const CellStep& step) {
  const auto [size, projected, recurrent, cellBefore, gates, cell, hidden] = step;
  for (int gate = 0; gate < 4; ++gate) {
    for (int unit = gate * size; unit < (gate + 1) * size; unit += kLanes) {
      const Floats sum = load(projected + unit) + load(recurrent + unit);
      store(gates + unit, gate == 2 ? hyperbolicTangent(sum) : sigmoid(sum));
    }
  }
  for (int unit = 0; unit < size; unit += kLanes) {
    const Floats added = load(gates + unit) * load(gates + 2 * size + unit);
    const Floats state = multiplyAdd(load(gates + size + unit), load(cellBefore + unit), added);
    store(cell + unit, state);
    store(hidden + unit, load(gates + 3 * size + unit) * hyperbolicTangent(state));
  }
}

// sigmoid' = s (1 - s) and tanh' = 1 - t^2, from the activations that the forward pass kept.
inline void cellBackward(const CellStepGradient& step) {
  const auto [size, gates, cellBefore, cell, hiddenGradient, cellGradient, gateGradient] = step;
  const Floats one = splat(1.0F);
  for (int unit = 0; unit < size; unit += kLanes) {
    const Floats i = load(gates + unit);
    const Floats f = load(gates + size + unit);
    const Floats g = load(gates + 2 * size + unit);
    const Floats o = load(gates + 3 * size + unit);
    const Floats t = hyperbolicTangent(load(cell + unit));
    const Floats dh = load(hiddenGradient + unit);
    const Floats dc = multiplyAdd(dh * o, one - t * t, load(cellGradient + unit));

    store(gateGradient + unit, dc * g * i * (one - i));
    store(gateGradient + size + unit, dc * load(cellBefore + unit) * f * (one - f));
    store(gateGradient + 2 * size + unit, dc * i * (one - g * g));
    store(gateGradient + 3 * size + unit, dh * t * o * (one - o));
    store(cellGradient + unit, dc * f);
  }
}
