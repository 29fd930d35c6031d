// All that the trainer knows about devices. It goes through ATen alone, so the CUDA build needs no
// CUDA header or compiler, and differs from the CPU build only in the libraries that it links.
#pragma once

#include <ATen/ATen.h>
#include <ATen/DeviceAccelerator.h>
#include <ATen/DynamicLibrary.h>
#include <c10/core/AutogradState.h>

#include <array>
#include <mutex>
#include <string>
#include <vector>

#include "kernels/network_data.h"

namespace outscope {

// Queues a copy and returns. From ordinary memory, a copy would wait for all the work before it.
template <typename T>
at::Tensor upload(const std::vector<T>& values, at::Device device) {
  const at::Tensor staged =
      at::empty({std::ssize(values)}, c10::dtype<T>().pinned_memory(device.is_cuda()));
  std::ranges::copy(values, staged.data_ptr<T>());
  return staged.to(device, /*non_blocking=*/true);
}

// LibTorch's default generator is shared by the process, so each job takes its own.
inline at::Generator seededGenerator(at::Device device, uint64_t seed) {
  at::Generator generator = at::globalContext().defaultGenerator(device).clone();
  generator.set_current_seed(seed);
  return generator;
}

// A GPU before Ampere only emulates it. ATen asks this of the device under no plainer name.
inline bool suitsBFloat16(at::Device device) {
  return !device.is_cuda() || at::detail::getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8();
}

// Readies the calling thread to train on `device`.
inline void prepareThread(at::Device device) {
  if (device.is_cpu()) return;
  // Otherwise each backward pass is handed to another thread, and back.
  c10::AutogradState::get_tls_state().set_multithreading_enabled(false);
  static std::once_flag once;
  std::call_once(once, [] {
    // cuDNN would round the LSTM's factors to ten bits, to no gain at this size.
    at::globalContext().setAllowTF32CuDNN(false);
    // Its attention makes a plan for each new shape, and nearly every batch has one.
    at::globalContext().setSDPUseCuDNN(false);
  });
}

// LibTorch keeps freed GPU memory for itself, though the process may now only serve.
inline void releaseGpuMemory() noexcept {
  try {
    at::accelerator::emptyCache();
  } catch (...) {  // NOLINT(bugprone-empty-catch): the call that met a failed device has said so
  }
}

// The name of the GPU that "cuda" means, once it has run a kernel. Throws the reason if it cannot.
inline std::string probeGpu() {
  require(at::detail::getCUDAHooks().hasCUDART(), "this process has loaded the CPU-only trainer");
  at::ones({1}, at::kCUDA).item<float>();

  // ATen gives the name only through CUDA's headers. The driver's own interface never changes.
  at::DynamicLibrary driver("libcuda.so.1");
  const auto deviceAt = reinterpret_cast<int (*)(int*, int)>(driver.sym("cuDeviceGet"));
  const auto nameOf = reinterpret_cast<int (*)(char*, int, int)>(driver.sym("cuDeviceGetName"));
  int device = 0;
  std::array<char, 256> name{};
  require(deviceAt(&device, 0) == 0 && nameOf(name.data(), name.size() - 1, device) == 0,
          "the NVIDIA driver cannot name its device");
  return name.data();
}

}  // namespace outscope
