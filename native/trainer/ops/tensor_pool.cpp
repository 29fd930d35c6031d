// Every step makes and frees the same large tensors. malloc hands such blocks back to the system,
// whose zeroing of fresh pages then takes a tenth of the step; so each thread keeps its own until
// it ends, which a training thread does with its job.
#include <c10/core/CPUAllocator.h>
#include <c10/core/impl/alloc_cpu.h>

#include <map>
#include <memory>

namespace outscope {
namespace {

class TensorPool {
 public:
  TensorPool() { current = this; }
  TensorPool(const TensorPool&) = delete;
  TensorPool& operator=(const TensorPool&) = delete;
  ~TensorPool() { current = nullptr; }

  static void* take(size_t bytes) {
    if (bytes < kFewestBytes || bytes > kMostBytes) return allocate(bytes, nullptr);
    thread_local TensorPool pool;
    const auto fit = pool.spare_.lower_bound(bytes);
    if (fit != pool.spare_.end() && fit->first <= 2 * bytes) {
      return pool.spare_.extract(fit).mapped().release() + 1;
    }
    // A block that has proved too small makes way, so that the pool stays near the peak in use.
    if (fit != pool.spare_.begin()) pool.spare_.erase(std::prev(fit));
    // Batches differ a little in size.
    return allocate(bytes + bytes / 8, &pool);
  }

  static void giveBack(void* data) {
    if (data == nullptr) return;
    Block block(static_cast<Header*>(data) - 1);
    if (current == nullptr || block->owner != current) return;
    const size_t bytes = block->bytes;
    // Ahead of its equals, since it is the likeliest to be in cache.
    current->spare_.emplace_hint(current->spare_.lower_bound(bytes), bytes, std::move(block));
  }

 private:
  static constexpr size_t kFewestBytes = 64U << 10U;
  static constexpr size_t kMostBytes = 64U << 20U;

  // It lies before the data, which is all that LibTorch gives back.
  struct alignas(c10::gAlignment) Header {
    size_t bytes;
    const TensorPool* owner;
  };
  struct Release {
    void operator()(Header* header) const { c10::free_cpu(header); }
  };
  using Block = std::unique_ptr<Header, Release>;

  static void* allocate(size_t bytes, const TensorPool* owner) {
    return new (c10::alloc_cpu(sizeof(Header) + bytes)) Header{bytes, owner} + 1;
  }

  static inline thread_local TensorPool* current = nullptr;
  std::multimap<size_t, Block> spare_;
};

struct PooledAllocator final : c10::Allocator {
  PooledAllocator() noexcept { c10::SetCPUAllocator(this, /*priority=*/1); }

  c10::DataPtr allocate(size_t bytes) override {
    void* data = bytes == 0 ? nullptr : TensorPool::take(bytes);
    return {data, data, raw_deleter(), c10::DeviceType::CPU};
  }
  c10::DeleterFnPtr raw_deleter() const override { return TensorPool::giveBack; }
  void copy_data(void* to, const void* from, size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }
} pooledAllocator;

}  // namespace
}  // namespace outscope
