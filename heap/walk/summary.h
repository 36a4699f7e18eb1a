#ifndef WEFT_HEAP_WALK_SUMMARY_H_
#define WEFT_HEAP_WALK_SUMMARY_H_

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "heap/census.h"
#include "heap/classes.h"
#include "heap/walk/path_tree.h"
#include "heap/walk/steps.h"

namespace weft::heap {

struct Summary {
  Census census;
  // For each node of the tree, that of the census which counts its objects.
  std::vector<uint32_t> counted_in;
};

// Keeps the few thousand nodes that are heavy, have many entries or are `wanted`.
Summary Summarise(const PathTree& tree, const Steps& steps, std::span<const NodeId> wanted);

// Of the classes that have objects, the heaviest first. Those of one name are summed.
std::vector<ClassCount> CountClasses(const std::deque<ClassInfo>& classes);

}  // namespace weft::heap

#endif  // WEFT_HEAP_WALK_SUMMARY_H_
