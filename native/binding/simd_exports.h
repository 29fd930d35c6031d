#pragma once

#include <napi.h>

#include <string>

#include "kernels/kernels.h"

namespace outscope {

// Lets tests and benchmarks see and choose an addon's instruction set.
inline void exportSimdControls(Napi::Env env, Napi::Object exports) {
  exports["simdTargets"] = Napi::Function::New(env, [](const Napi::CallbackInfo& info) {
    Napi::Array names = Napi::Array::New(info.Env());
    for (const Kernels* each : runnableKernels()) names[names.Length()] = std::string(each->target);
    return names;
  });
  exports["simdTarget"] = Napi::Function::New(env, [](const Napi::CallbackInfo& info) {
    return Napi::String::New(info.Env(), std::string(kernels().target));
  });
  exports["useSimdTarget"] = Napi::Function::New(
      env, [](const Napi::CallbackInfo& info) { useKernels(info[0].ToString().Utf8Value()); });
}

}  // namespace outscope
