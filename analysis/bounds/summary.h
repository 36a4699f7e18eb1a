#ifndef WEFT_ANALYSIS_BOUNDS_SUMMARY_H_
#define WEFT_ANALYSIS_BOUNDS_SUMMARY_H_

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/bounds/terms.h"

namespace weft::bounds {

// What an instruction does to a collection, itself or in the methods of its class that it calls.
struct Effect {
  enum Kind : uint8_t { kAdds, kShrinks, kIndexes };

  Kind kind = kAdds;
  TermId collection = 0;
  TermId position = 0;  // With `kIndexes`.

  auto operator<=>(const Effect&) const = default;
};

// By the instruction's position.
using Effects = std::map<uint16_t, std::vector<Effect>>;

// A branch on a collection's size.
struct SizeBranch {
  TermId collection = 0;
  TermId limit = 0;
  bool jumps_if_full = false;
};

// A comparison that keeps a collection from growing past a limit.
struct SizeCheck {
  TermId collection = 0;
  TermId limit = 0;
  std::optional<int> line;

  auto operator<=>(const SizeCheck&) const = default;
};

// What one method does to collections, in terms of its own inputs.
struct Summary {
  TermId result = 0;
  std::vector<Effect> effects;
  // Its own, and those of its callees that depend on what it passes.
  std::vector<SizeCheck> checks;
  // The positions of its own instructions that add, each with its collection or array.
  std::vector<std::pair<uint16_t, TermId>> adds;
};

}  // namespace weft::bounds

#endif  // WEFT_ANALYSIS_BOUNDS_SUMMARY_H_
