#pragma once

#include <ATen/Parallel.h>

#ifdef __linux__
#include <sched.h>
#include <unistd.h>
#endif

namespace outscope {

// Deals the process's processors out to the calling thread's team, so that no two share one. Its
// threads soon sleep when they wait, and Linux tends to wake a thread on its waker's processor,
// where the two would take turns for good. Each is still free to move within its hand.
inline void spreadThreads() {
#ifdef __linux__
  const int threads = at::get_num_threads();
  cpu_set_t allowed;
  if (threads == 1 || sched_getaffinity(getpid(), sizeof(allowed), &allowed) != 0) return;
  if (CPU_COUNT(&allowed) < threads) return;
  at::parallel_for(0, threads, 1, [&](int64_t thread, int64_t /*end*/) {
    cpu_set_t hand;
    CPU_ZERO(&hand);
    for (int processor = 0, dealt = 0; processor < CPU_SETSIZE; ++processor) {
      if (CPU_ISSET(processor, &allowed) && dealt++ % threads == thread) CPU_SET(processor, &hand);
    }
    // A refusal costs only speed.
    sched_setaffinity(0, sizeof(hand), &hand);
  });
#endif
}

}  // namespace outscope
