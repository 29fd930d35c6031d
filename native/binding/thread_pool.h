#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace outscope {

// Long-lived threads of our own: libuv's four also serve files and DNS, and each thread that calls
// LibTorch gets an OpenMP team of its own. Tasks start in order and must not throw.
class ThreadPool {
 public:
  explicit ThreadPool(int threads) : limit_(threads) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  // Finishes the tasks in hand.
  ~ThreadPool() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  // Runs `task` `copies` times, at most once for each thread. If this throws, it has run none.
  void post(const std::function<void()>& task, size_t copies) {
    copies = std::min(copies, limit_);
    {
      const std::scoped_lock lock(mutex_);
      const size_t wanted = std::min(limit_, unfinished_ + copies);
      while (threads_.size() < wanted) threads_.emplace_back([this] { serve(); });
      tasks_.insert(tasks_.end(), copies, task);
      unfinished_ += copies;
    }
    for (size_t copy = 0; copy < copies; ++copy) changed_.notify_one();
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      changed_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      std::exchange(task, nullptr)();
      lock.lock();
      --unfinished_;
    }
  }

  size_t limit_;
  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  size_t unfinished_ = 0;  // queued or running; threads are started only as this demands
  bool closing_ = false;
};

}  // namespace outscope
