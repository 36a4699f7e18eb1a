#ifndef WEFT_ANALYSIS_BOUNDS_CLASS_SUMMARIES_H_
#define WEFT_ANALYSIS_BOUNDS_CLASS_SUMMARIES_H_

#include <cstdint>
#include <map>

#include "analysis/bounds/class_outline.h"
#include "analysis/bounds/summary.h"
#include "analysis/bounds/terms.h"
#include "classfile/class_file.h"

namespace weft::bounds {

// Summarises the methods of one class on demand, so that a check, a removal or a getter may be in
// a helper. A call is taken to reach this class's own method, whatever overrides it.
class ClassSummaries {
 public:
  ClassSummaries(const classfile::ClassFile& file, const ClassOutline& outline)
      : file_(file), outline_(outline) {}

  // Empty for a method that cannot be followed, and for a recursive call.
  const Summary& Of(const classfile::Member& method);
  // Of the method that a constant names, or null if the class does not declare it.
  const Summary* OfCallee(uint16_t constant);

  const classfile::ClassFile& file() const { return file_; }
  const ClassOutline& outline() const { return outline_; }
  Terms& terms() { return terms_; }
  // The work that is left for the whole class, in the solver's units.
  int64_t& budget() { return budget_; }

 private:
  // The agent runs this on threads with little stack, and while a class waits to load.
  static constexpr int kDeepestCall = 6;
  static constexpr int64_t kBudget = int64_t{1} << 22;

  const classfile::ClassFile& file_;
  const ClassOutline& outline_;
  Terms terms_;
  std::map<const classfile::Member*, Summary> summaries_;
  int depth_ = 0;
  int64_t budget_ = kBudget;
};

}  // namespace weft::bounds

#endif  // WEFT_ANALYSIS_BOUNDS_CLASS_SUMMARIES_H_
