#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace outscope {

// Asks for a line to be brought to the level-2 cache.
inline void prefetch([[maybe_unused]] const void* line) {
#ifdef __GNUC__
  __builtin_prefetch(line, 0, 2);
#endif
}

// For a row that is too short for the processor to notice, and read ahead in, by itself.
template <typename T>
void prefetchRow(const T* row, int count) {
  constexpr int kValuesALine = 64 / sizeof(T);
  for (int at = 0; at < count; at += kValuesALine) prefetch(row + at);
}

// Rows of a matrix that lies in someone else's memory.
template <typename T>
struct Strided {
  T* data = nullptr;
  ptrdiff_t stride = 0;

  T* operator[](ptrdiff_t row) const { return data + row * stride; }
  Strided from(ptrdiff_t row, ptrdiff_t column = 0) const {
    return {(*this)[row] + column, stride};
  }
  operator Strided<const T>() const { return {data, stride}; }
};

// Uninitialised memory that starts on a cache line and is kept from one use to the next.
template <typename T>
class Buffer {
 public:
  // Room for `count` values. Earlier contents may be lost.
  T* reserve(size_t count) {
    if (count > capacity_) {
      data_.reset(static_cast<T*>(::operator new(count * sizeof(T), kAlignment)));
      capacity_ = count;
    }
    return data_.get();
  }

  Strided<T> rows(ptrdiff_t count, ptrdiff_t width) { return {reserve(count * width), width}; }

  T* data() const { return data_.get(); }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Release {
    void operator()(T* data) const { ::operator delete(data, kAlignment); }
  };

  std::unique_ptr<T, Release> data_;
  size_t capacity_ = 0;
};

}  // namespace outscope
