// The kernels, written once. Each file in simd/ includes this inside its own unnamed namespace,
// after defining:
//
//   kTarget, kLanes, kTileRows, kTileVectors, kSingleRowVectors
//   Floats, with + - * /; load, store, splat, multiplyAdd, lowBitsAsExponent
//   maximum and minimum, which return their second argument if it is NaN
//   Ints; load, splat and multiplyAdd for Int16Pair; toFloats
#pragma once

#include "kernels/generic/distance.h"
#include "kernels/generic/lstm_cell.h"
#include "kernels/generic/product.h"
#include "kernels/generic/quantize.h"
#include "kernels/generic/softmax.h"

constexpr Kernels kTable{
    .target = kTarget,
    .multiplyFloat = multiply<float>,
    .multiplyInt16 = multiply<Int16Pair>,
    .cellForward = cellForward,
    .cellBackward = cellBackward,
    .softmax = softmax,
    .quantize = quantize,
    .squaredLength = squaredLength,
    .squaredDistance = squaredDistance,
};
