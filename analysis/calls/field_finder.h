#ifndef WEFT_ANALYSIS_CALLS_FIELD_FINDER_H_
#define WEFT_ANALYSIS_CALLS_FIELD_FINDER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/calls/callees.h"
#include "analysis/calls/receivers.h"
#include "analysis/fields/declarers.h"

namespace weft::calls {

// The classes that directly extend or implement each class.
using Heirs = absl::flat_hash_map<std::string_view, std::vector<std::string_view>>;

Heirs HeirsOf(const std::vector<const classfile::ClassFile*>& classes);

// A field that an object may be in.
struct Origin {
  std::string field;
  bool inside = false;  // The object lies inside the field's.
  bool shared = false;  // The field stands for unrelated objects, as that of thread locals does.
  bool chosen = false;  // A getter picks it from among several.

  auto operator<=>(const Origin&) const = default;
};

// Traces sources back to fields, through getters and the compilers' accessors. For one thread.
class FieldFinder {
 public:
  FieldFinder(const Versions& classes, const Heirs& heirs) : classes_(classes), heirs_(heirs) {}

  std::vector<Origin> OriginsOf(Source source, const classfile::Code& code, Callees& callees) {
    return Trace(source, code, callees, kDeepestGetter);
  }

 private:
  // Kotlin's getter of a companion's property calls an accessor, and a facade may call that getter.
  static constexpr int kDeepestGetter = 3;

  std::vector<Origin> Trace(Source source, const classfile::Code& code, Callees& callees,
                            int depth);
  std::vector<Origin> FieldsNamed(const classfile::MemberRef& field) const;
  std::vector<Origin> ResultsOf(const classfile::MemberRef& method, Names& names, int depth);

  const Versions& classes_;
  const Heirs& heirs_;
  // By depth too, so that the answer does not depend on what was asked before.
  absl::flat_hash_map<std::pair<const classfile::Member*, int>, std::vector<Origin>> results_;
};

}  // namespace weft::calls

#endif  // WEFT_ANALYSIS_CALLS_FIELD_FINDER_H_
