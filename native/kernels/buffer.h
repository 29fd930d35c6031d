#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace outscope {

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
