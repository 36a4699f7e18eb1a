#ifndef WEFT_AGENT_WEAVING_ESCAPE_FACTS_H_
#define WEFT_AGENT_WEAVING_ESCAPE_FACTS_H_

#include <atomic>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "analysis/site.h"
#include "classfile/class_file.h"
#include "weaver/plan.h"

namespace weft::agent {

// What the analyser proved across classes, for use where the running classes are the same ones.
class EscapeFacts {
 public:
  explicit EscapeFacts(Metadata metadata);

  // The entry for exactly these bytes, or null. Call it for every class that loads: a proof about
  // one class may rest on any other.
  const ClassSites* Match(const std::string& java_name, std::string_view bytes);
  static void Apply(const ClassSites& facts, const classfile::ClassFile& file, ClassPlan& plan);

  // How many classes loaded in a version that the metadata does not describe.
  int stale_classes() const { return stale_classes_; }

 private:
  const Metadata metadata_;
  absl::flat_hash_map<std::string_view, absl::InlinedVector<const ClassSites*, 1>> by_name_;
  std::atomic<int> stale_classes_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_WEAVING_ESCAPE_FACTS_H_
