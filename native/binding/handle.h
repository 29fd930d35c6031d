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

  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() override { reportSize(0); }

  void close(const Napi::CallbackInfo& /*info*/) {
    resource_.reset();
    reportSize(0);
  }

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

  // The collector sees only a small wrapper, and would let forgotten resources pile up unless told.
  void reportSize(size_t bytes) noexcept {
    const int64_t change = static_cast<int64_t>(bytes) - static_cast<int64_t>(reportedBytes_);
    reportedBytes_ = bytes;
    int64_t total = 0;
    if (change != 0) napi_adjust_external_memory(this->Env(), change, &total);
  }

  std::shared_ptr<Resource> resource_;
  size_t reportedBytes_ = 0;
};

}  // namespace outscope
