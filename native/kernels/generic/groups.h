// An exponential is a chain of some sixty cycles, too long for a processor to overlap with the next
// by itself. Written out step by step for a group of vectors, the chains run side by side.
#pragma once

template <int Size>
struct Group {
  Floats at[Size];
};

// `make(member)` for each member.
template <int Size, typename Make>
OUTSCOPE_INLINE Group<Size> groupOf(Make make) {
  Group<Size> group;
  OUTSCOPE_UNROLL
  for (int member = 0; member < Size; ++member) group.at[member] = make(member);
  return group;
}

// `work<Size>(first)` for groups that cover `count` items.
template <typename Work>
OUTSCOPE_INLINE void inGroups(int count, Work work) {
  constexpr int kSize = 4;
  int first = 0;
  for (; first + kSize <= count; first += kSize) work.template operator()<kSize>(first);
  for (; first < count; ++first) work.template operator()<1>(first);
}

// The coefficients start at the highest power.
template <int Size, size_t Terms>
OUTSCOPE_INLINE Group<Size> polynomial(const float (&coefficients)[Terms], const Group<Size>& x) {
  Group<Size> sums = groupOf<Size>([&](int /*member*/) { return splat(coefficients[0]); });
  OUTSCOPE_UNROLL
  for (size_t term = 1; term < Terms; ++term) {
    sums = groupOf<Size>(
        [&](int m) { return multiplyAdd(sums.at[m], x.at[m], splat(coefficients[term])); });
  }
  return sums;
}
