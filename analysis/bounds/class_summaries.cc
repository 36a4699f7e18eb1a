#include "analysis/bounds/class_summaries.h"

#include <optional>

#include "analysis/bounds/method_summary.h"
#include "classfile/code.h"

namespace weft::bounds {

const Summary& ClassSummaries::Of(const classfile::Member& method) {
  const auto [known, added] = summaries_.try_emplace(&method);
  if (!added || budget_ <= 0) return known->second;
  const std::optional<classfile::Code> code =
      classfile::Code::Of(file_, method).value_or(std::nullopt);
  ++depth_;
  if (code) known->second = Summarise(method, *code, *this);
  --depth_;
  return known->second;
}

const Summary* ClassSummaries::OfCallee(uint16_t constant) {
  const classfile::MemberRef callee = file_.pool.Member(constant);
  if (callee.owner != file_.Name()) return nullptr;
  const auto [known, added] = callees_.try_emplace(constant);
  if (added) {
    budget_ -= std::ssize(file_.methods);
    known->second = file_.FindMethod(callee.name, callee.descriptor);
  }
  const classfile::Member* method = known->second;
  if (method == nullptr || (depth_ >= kDeepestCall && !summaries_.contains(method))) return nullptr;
  return &Of(*method);
}

}  // namespace weft::bounds
