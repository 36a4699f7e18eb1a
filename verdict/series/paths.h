#ifndef WEFT_VERDICT_SERIES_PATHS_H_
#define WEFT_VERDICT_SERIES_PATHS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "heap/census.h"
#include "verdict/series/ownership.h"

// Reads the tree of one census.
namespace weft::verdict {

// A structure with so many entries is a collection to a reader, and not just some fields.
inline constexpr int64_t kManyEntries = 16;

inline const PathStep& StepTo(const Census& census, int64_t node) {
  return census.steps[census.nodes[node].step];
}

// Whether the node's objects are entries of its parent's.
inline bool IsContent(const Census& census, int64_t node) {
  const StepKind kind = StepTo(census, node).kind;
  return kind == StepKind::kContent || kind == StepKind::kElement;
}

// Threads and JNI references are held by no structure, so they are their own entries.
inline bool IsPile(const Census& census, int64_t node) {
  const StepKind kind = StepTo(census, node).kind;
  return kind == StepKind::kThread || kind == StepKind::kNative;
}

inline int64_t EntriesOf(const Census& census, int64_t node) {
  if (StepTo(census, node).kind == StepKind::kJvm) return 0;
  return IsPile(census, node) ? census.nodes[node].structures : census.nodes[node].entries;
}

// Whether the node is `head`, or lies further along its path.
inline bool IsWithin(const Census& census, int64_t node, int64_t head) {
  while (node > head) node = census.nodes[node].parent;
  return node == head;
}

inline const PathStep& FirstStepTo(const Census& census, int64_t node) {
  while (census.nodes[node].parent != 0) node = census.nodes[node].parent;
  return StepTo(census, node);
}

inline bool IsInLocal(const Census& census, int64_t node) {
  return FirstStepTo(census, node).kind == StepKind::kLocal;
}

// The steps from a root to the node, as reports show them.
std::vector<std::string> PathTo(const Census& census, int64_t node);

// The step of that path that a person would say holds the node.
std::string HolderOf(const Census& census, int64_t node, const Ownership& ownership);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_SERIES_PATHS_H_
