#ifndef WEFT_ANALYSIS_CHECK_PROGRAM_HIERARCHY_VIEW_H_
#define WEFT_ANALYSIS_CHECK_PROGRAM_HIERARCHY_VIEW_H_

#include "analysis/check/program/hierarchy.h"
#include "analysis/guards/hierarchy.h"

namespace weft::check {

// Answers the questions that the weaver would put to a JVM.
class HierarchyView : public guards::Hierarchy {
 public:
  // The weaver knows only the JDK's classes. With `knows_all`, the answers are better than its own.
  HierarchyView(const check::Hierarchy& hierarchy, bool knows_all)
      : hierarchy_(hierarchy), knows_all_(knows_all) {}

  bool IsJdk(std::string_view name) override {
    return check::IsJdk(name) || (knows_all_ && hierarchy_.IsComplete(name));
  }
  bool IsFinal(std::string_view) override { return false; }
  bool IsSubtype(std::string_view name, std::string_view supertype) override {
    return name == supertype || (IsJdk(name) && hierarchy_.IsSubtype(name, supertype));
  }
  bool IsOutOfScope(std::string_view) override { return true; }

 private:
  const check::Hierarchy& hierarchy_;
  const bool knows_all_;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_PROGRAM_HIERARCHY_VIEW_H_
