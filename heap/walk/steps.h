#ifndef WEFT_HEAP_WALK_STEPS_H_
#define WEFT_HEAP_WALK_STEPS_H_

#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "heap/census.h"

namespace weft::heap {

using StepId = uint32_t;

// A `PathStep` whose name is not yet spelled out. Few ever are.
struct Step {
  PathStep Spelled() const;

  StepKind kind = StepKind::kJvm;
  std::string_view owner;  // Empty for a phrase.
  std::string_view name;
  // It belongs to the JDK or to a collection, and so recurs in unrelated structures.
  bool generic = true;
};

// Gives equal steps one id, though they come from several classes of one name.
class Steps {
 public:
  enum : uint8_t {
    kNone,
    kElement,
    kThread,
    kNative,
    kJvm,
    kSoft,
    kItsClass,
    kItsConstants,
    kCleaners
  };

  Steps();

  StepId Add(const Step& step);
  const Step& operator[](StepId id) const { return steps_[id]; }

 private:
  std::vector<Step> steps_;
  absl::flat_hash_map<std::tuple<StepKind, std::string_view, std::string_view>, StepId> ids_;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_WALK_STEPS_H_
