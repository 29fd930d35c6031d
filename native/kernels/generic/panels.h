// Filling the panels of a packed matrix.
#pragma once

#include "kernels/generic/lanes.h"

// log2(kLanes) perfect shuffles of a square's entries transpose it.
OUTSCOPE_INLINE void transpose(Floats (&square)[kLanes]) {
  OUTSCOPE_UNROLL
  for (int round = 1; round < kLanes; round *= 2) {
    Floats shuffled[kLanes];
    OUTSCOPE_UNROLL
    for (int row = 0; row < kLanes / 2; ++row) {
      shuffled[2 * row] = interleaveLow(square[row], square[row + kLanes / 2]);
      shuffled[2 * row + 1] = interleaveHigh(square[row], square[row + kLanes / 2]);
    }
    OUTSCOPE_UNROLL
    for (int row = 0; row < kLanes; ++row) square[row] = shuffled[row];
  }
}

// Words of every type are moved as floats.
inline void transposeToPanel(const void* rows, ptrdiff_t stride, int count, int depth,
                             void* panel) {
  for (int first = 0; first < kPanelWidth; first += kLanes) {
    for (int step = 0; step < depth; step += kLanes) {
      Floats square[kLanes];
      OUTSCOPE_UNROLL
      for (int lane = 0; lane < kLanes; ++lane) {
        square[lane] = splat(0.0F);
        if (first + lane >= count) continue;
        const float* row = static_cast<const float*>(rows) + (first + lane) * stride;
        square[lane] = loadUpTo(row + step, depth - step, 0);
      }
      transpose(square);
      float* to = static_cast<float*>(panel) + ptrdiff_t{step} * kPanelWidth + first;
      OUTSCOPE_UNROLL
      for (ptrdiff_t lane = 0; lane < kLanes; ++lane) {
        if (step + lane < depth) store(to + lane * kPanelWidth, square[lane]);
      }
    }
  }
}
