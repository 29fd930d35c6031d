#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace outscope {

inline constexpr int kDirections = 2;  // forward, backward
inline constexpr int kGates = 4;

// A ragged batch laid out with no padding. Rows take slots from longest to shortest, and positions
// run step by step, so the rows that reach a step are its first slots and lie side by side.
class Packing {
 public:
  // One step of an LSTM's walk.
  struct Step {
    int begin;     // the position of slot 0
    int slots;     // how many slots have a token here
    int previous;  // `begin` of the step walked before
    int carried;   // how many slots bring a state from there; the others start from zero
  };

  explicit Packing(std::span<const int> lengths) : rows_(lengths.size()) {
    std::iota(rows_.begin(), rows_.end(), 0);
    std::ranges::stable_sort(rows_, [&](int a, int b) { return lengths[a] > lengths[b]; });
    const int steps = rows_.empty() ? 0 : lengths[rows_.front()];
    begins_.assign(steps + 1, 0);
    int reaching = slots();
    for (int step = 0; step < steps; ++step) {
      while (lengths[rows_[reaching - 1]] <= step) --reaching;
      begins_[step + 1] = begins_[step] + reaching;
    }
  }

  int slots() const { return static_cast<int>(rows_.size()); }
  int steps() const { return static_cast<int>(begins_.size()) - 1; }
  int positions() const { return begins_.back(); }
  int rowIn(int slot) const { return rows_[slot]; }
  int slotsAt(int step) const { return begins_[step + 1] - begins_[step]; }
  int position(int step, int slot) const { return begins_[step] + slot; }

  // The `turn`th step of a walk in `direction`.
  Step walk(int direction, int turn) const {
    const int step = direction == 0 ? turn : steps() - 1 - turn;
    if (turn == 0) return {begins_[step], slotsAt(step), 0, 0};
    const int before = direction == 0 ? step - 1 : step + 1;
    return {begins_[step], slotsAt(step), begins_[before], slotsAt(std::max(step, before))};
  }

  // `valueAt(row, step)` for each position.
  template <typename ValueAt>
  auto gather(ValueAt valueAt) const {
    std::vector<decltype(valueAt(0, 0))> values(positions());
    for (int step = 0; step < steps(); ++step) {
      for (int slot = 0; slot < slotsAt(step); ++slot) {
        values[position(step, slot)] = valueAt(rows_[slot], step);
      }
    }
    return values;
  }

 private:
  std::vector<int> rows_;
  std::vector<int> begins_;
};

}  // namespace outscope
