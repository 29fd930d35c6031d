#include "binding/job.h"

#include <atomic>
#include <exception>
#include <memory>

namespace outscope {
namespace {

// Completion rides on a thread-safe function's finaliser. That keeps the event loop alive while the
// job runs, and is called exactly once: on release, or early if a worker thread is terminated.
struct Job {
  Job(Napi::Env env, size_t count, std::function<void(size_t)> onPart,
      std::function<Napi::Value(Napi::Env)> onDone)
      : promise(env), parts(count), work(std::move(onPart)), result(std::move(onDone)) {}

  Napi::Promise::Deferred promise;
  size_t parts;
  std::function<void(size_t)> work;
  std::function<Napi::Value(Napi::Env)> result;

  Napi::ThreadSafeFunction completion;
  std::atomic<size_t> claimed = 0;
  std::mutex mutex;
  size_t done = 0;
  std::exception_ptr failure;
  std::atomic<bool> finalised = false;

  void runParts() {
    for (size_t part = claimed++; part < parts && !finalised; part = claimed++) {
      std::exception_ptr thrown;
      try {
        work(part);
      } catch (...) {
        thrown = std::current_exception();
      }
      const std::scoped_lock lock(mutex);
      if (!failure) failure = thrown;
      if (++done == parts && !finalised) completion.Release();
    }
  }

  void finalise(Napi::Env env) {
    {
      const std::scoped_lock lock(mutex);
      finalised = true;
      if (done < parts) return;
    }
    const Napi::HandleScope scope(env);
    try {
      if (failure) std::rethrow_exception(failure);
      promise.Resolve(result(env));
    } catch (const std::exception& error) {
      reject(env, error.what());
    } catch (...) {
      reject(env, "unknown native failure");
    }
  }

  void reject(Napi::Env env, const char* message) const noexcept {
    try {
      promise.Reject(Napi::Error::New(env, message).Value());
    } catch (...) {  // NOLINT(bugprone-empty-catch): the environment is stopping; nobody waits
    }
  }
};

}  // namespace

Napi::Promise runJob(Napi::Env env, ThreadPool& pool, size_t parts,
                     std::function<void(size_t)> work,
                     std::function<Napi::Value(Napi::Env)> result) {
  const auto job = std::make_shared<Job>(env, parts, std::move(work), std::move(result));
  job->completion = Napi::ThreadSafeFunction::New(env, Napi::Function(), "outscope", 0, 1,
                                                  [job](Napi::Env at) { job->finalise(at); });
  try {
    pool.post([job] { job->runParts(); }, parts);
  } catch (...) {
    job->failure = std::current_exception();
    job->parts = 0;
  }
  if (job->parts == 0) job->completion.Release();
  return job->promise.Promise();
}

}  // namespace outscope
