// Moving between vectors and runs of floats whose length is no multiple of kLanes.
#pragma once

// The first `count` values at `from`, which may be more than kLanes; missing lanes are `filler`.
inline Floats loadUpTo(const float* from, int count, float filler) {
  return count >= kLanes ? load(from) : loadFirst(from, count, filler);
}

inline void storeUpTo(float* to, int count, Floats value) {
  if (count >= kLanes) return store(to, value);
  storeFirst(to, count, value);
}

inline float firstLane(Floats value) {
  float lanes[kLanes];
  store(lanes, value);
  return lanes[0];
}

// Each round combines the two halves, so every lane ends with the whole.
inline float sumOfLanes(Floats value) {
  OUTSCOPE_UNROLL
  for (int round = 1; round < kLanes; round *= 2) {
    value = interleaveLow(value, value) + interleaveHigh(value, value);
  }
  return firstLane(value);
}

inline float largestLane(Floats value) {
  OUTSCOPE_UNROLL
  for (int round = 1; round < kLanes; round *= 2) {
    value = maximum(interleaveLow(value, value), interleaveHigh(value, value));
  }
  return firstLane(value);
}
