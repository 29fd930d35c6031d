#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "kernels/kernels.h"
#include "kernels/simd/targets.h"

namespace outscope {
namespace {

const Kernels* findKernels(std::string_view target) {
  std::string names;
  for (const Kernels* candidate : runnableKernels()) {
    if (candidate->target == target) return candidate;
    names += (names.empty() ? "" : ", ") + std::string(candidate->target);
  }
  throw std::invalid_argument("this processor runs the SIMD targets " + names + ", not " +
                              std::string(target));
}

std::atomic<const Kernels*>& chosen() {
  static std::atomic<const Kernels*> choice = [] {
    const char* named = std::getenv("OUTSCOPE_SIMD");
    return named != nullptr && *named != '\0' ? findKernels(named) : runnableKernels().front();
  }();
  return choice;
}

}  // namespace

const std::vector<const Kernels*>& runnableKernels() {
  static const std::vector<const Kernels*> runnable = [] {
    std::vector<const Kernels*> all{avx512Kernels(), avx2Kernels(), neonKernels(),
                                    portableKernels()};
    std::erase(all, nullptr);
    return all;
  }();
  return runnable;
}

const Kernels& kernels() { return *chosen().load(std::memory_order_relaxed); }

void useKernels(std::string_view target) { chosen() = findKernels(target); }

}  // namespace outscope
