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

inline float sumOfLanes(Floats value) {
  float lanes[kLanes];
  store(lanes, value);
  for (int half = kLanes / 2; half > 0; half /= 2) {
    for (int lane = 0; lane < half; ++lane) lanes[lane] += lanes[lane + half];
  }
  return lanes[0];
}

inline float largestLane(Floats value) {
  float lanes[kLanes];
  store(lanes, value);
  return *std::max_element(lanes, lanes + kLanes);
}
