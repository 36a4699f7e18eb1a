#include "analysis/bounds/class_summaries.h"

#include <optional>

#include "analysis/bounds/method_summary.h"
#include "classfile/code.h"

namespace weft::bounds {

const Summary& ClassSummaries::Of(const classfile::Member& method) {
  const auto [known, added] = summaries_.try_emplace(&method);
  if (!added || budget_ <= 0) return known->second;
  const std::optional<classfile::Code>& code = outline_.CodeOf(method);
  ++depth_;
  if (code) known->second = Summarise(method, *code, *this);
  --depth_;
  return known->second;
}

const Summary* ClassSummaries::OfCallee(uint16_t constant) {
  const classfile::Member* method = outline_.Callee(constant);
  if (method == nullptr || (depth_ >= kDeepestCall && !summaries_.contains(method))) return nullptr;
  return &Of(*method);
}

}  // namespace weft::bounds
