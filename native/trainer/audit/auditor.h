#pragma once

#include <ATen/ATen.h>
#include <ATen/record_function.h>

#include <memory>
#include <string>

#include "trainer/trainer.h"

namespace outscope {

// While it lives, counts what this thread asks of ATen, under the headings of `Audit` in
// lib/addon/trainer.ts.
class Auditor : c10::WarningHandler {
 public:
  Auditor() {
    current_ = this;
    callback_ =
        at::addThreadLocalCallback(at::RecordFunctionCallback(&Auditor::enter, &Auditor::leave)
                                       .needsInputs(true)
                                       .scopes({at::RecordScope::FUNCTION}));
  }
  Auditor(const Auditor&) = delete;
  Auditor& operator=(const Auditor&) = delete;
  ~Auditor() override { at::removeCallback(callback_); }

  const Audit& counts() const { return counts_; }

 private:
  using Inputs = c10::ArrayRef<const c10::IValue>;

  // A tensor of no dimensions is a number, which any kernel takes from the host.
  static bool holdsHostArray(const c10::IValue& value) {
    if (value.isList()) return std::ranges::any_of(value.toListRef(), holdsHostArray);
    if (!value.isTensor()) return false;
    const at::Tensor& tensor = value.toTensor();
    return tensor.defined() && tensor.is_cpu() && tensor.dim() > 0;
  }

  static bool waits(const std::string& name, Inputs inputs) {
    if (name == "aten::copy_") {
      const bool fromHost = inputs[1].toTensor().is_cpu();
      const bool isQueuedUpload = fromHost && inputs[2].toBool();
      return fromHost != inputs[0].toTensor().is_cpu() && !isQueuedUpload;
    }
    const bool readsValues =
        name == "aten::_local_scalar_dense" || name == "aten::nonzero" || name == "aten::equal";
    return readsValues && !inputs[0].toTensor().is_cpu();
  }

  static bool isOnHost(const std::string& name, Inputs inputs) {
    if (name == "aten::to") return false;  // an upload; its copy_ tells whether it waits
    for (size_t at = 0; at < inputs.size(); ++at) {
      const bool isStepWidths = name == "aten::lstm" && at == 1;  // which the host reads
      if (!isStepWidths && holdsHostArray(inputs[at])) return true;
    }
    return false;
  }

  static std::unique_ptr<at::ObserverContext> enter(const at::RecordFunction& call) {
    const std::string name = call.name();
    if (!name.starts_with("aten::")) return nullptr;
    Audit& counts = current_->counts_;
    ++counts["calls"][name];
    if (waits(name, call.inputs())) ++counts["waits"][name];
    // Within itself, an operator may work out sizes on the host.
    if (current_->depth_++ == 0 && isOnHost(name, call.inputs())) ++counts["onHost"][name];
    return nullptr;
  }

  static void leave(const at::RecordFunction& call, at::ObserverContext* /*context*/) {
    if (std::string_view(call.name()).starts_with("aten::")) --current_->depth_;
  }

  void process(const c10::Warning& warning) override { ++counts_["warnings"][warning.msg()]; }

  static inline thread_local Auditor* current_ = nullptr;  // a callback can capture nothing

  Audit counts_{{"calls", {}}, {"onHost", {}}, {"waits", {}}, {"warnings", {}}};
  c10::WarningUtils::WarningHandlerGuard warnings_{this};
  at::CallbackHandle callback_;
  int depth_ = 0;
};

}  // namespace outscope
