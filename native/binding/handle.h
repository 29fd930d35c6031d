#pragma once

#include <napi.h>

#include <memory>

#include "kernels/network_data.h"

namespace outscope {

// A JavaScript object that owns a native `Resource` until `close`. Jobs share the ownership, so
// closing with work in flight is safe.
template <typename Wrapper, typename Resource>
class Handle : public Napi::ObjectWrap<Wrapper> {
 public:
  // The resource behind an argument, which must be one of these and still open.
  static const std::shared_ptr<Resource>& behind(const Napi::Value& value) {
    require(value.IsObject() && value.As<Napi::Object>().CheckTypeTag(&Wrapper::kTypeTag),
            "expected a native handle of another kind");
    return Wrapper::Unwrap(value.As<Napi::Object>())->resource();
  }

  void close(const Napi::CallbackInfo& /*info*/) { resource_.reset(); }

 private:
  friend Wrapper;

  Handle(const Napi::CallbackInfo& info, std::shared_ptr<Resource> resource)
      : Napi::ObjectWrap<Wrapper>(info), resource_(std::move(resource)) {
    info.This().As<Napi::Object>().TypeTag(&Wrapper::kTypeTag);
  }

  const std::shared_ptr<Resource>& resource() const {
    require(resource_ != nullptr, "the native handle is closed");
    return resource_;
  }

  std::shared_ptr<Resource> resource_;
};

}  // namespace outscope
