#pragma once

#include <napi.h>

#include <functional>

#include "binding/thread_pool.h"

namespace outscope {

// Runs `work(part)` for each part on the pool, then settles with `result` on the JavaScript thread,
// or with the first exception. `work` must own what it touches: it can outlive its environment.
Napi::Promise runJob(Napi::Env env, ThreadPool& pool, size_t parts,
                     std::function<void(size_t)> work,
                     std::function<Napi::Value(Napi::Env)> result);

}  // namespace outscope
