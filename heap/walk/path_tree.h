#ifndef WEFT_HEAP_WALK_PATH_TREE_H_
#define WEFT_HEAP_WALK_PATH_TREE_H_

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "heap/classes.h"
#include "heap/walk/steps.h"
#include "specs/bound.h"

namespace weft::heap {

using NodeId = uint32_t;

// A `PathNode` while it is being counted.
struct Node {
  int64_t bytes = 0;
  uint32_t queued = 0;     // Objects that were sent here, counted or not yet.
  uint32_t instances = 0;  // Of the objects, those that are no arrays.
  uint32_t arrays = 0;
  uint32_t structures = 0;  // Objects that came by the node's own step.
  uint32_t edges = 0;       // References that take a content or element step, to whatever object.
  uint32_t shared = 0;      // Of those, to one that was reached before.
  uint32_t last_shared = 0;
  uint32_t votes = 0;
  uint32_t alike = 0;  // If the structures are a collection's parts: all objects of their class.
  const ClassInfo* type = nullptr;  // The majority of the structures, by Boyer and Moore's vote.
  int64_t gauge = 0;
  int64_t slots = 0;
  NodeId parent = 0;
  StepId step = Steps::kNone;
  StepId via = Steps::kNone;
  uint32_t doomed = 0;         // References whose target is not reachable,
  uint32_t queued_doomed = 0;  // and those of them that have a queue.
  uint32_t watching = 0;       // References whose target is reachable.
  bool has_parts = false;
  bool has_gauge = false;
};

// The paths of one walk. A node comes after its parent.
//
// A recursive structure would have a path for each of its objects, so a step that a path already
// has twice leads back to the later of those nodes.
class PathTree {
 public:
  static constexpr NodeId kRoot = 0;

  struct Limit {
    int64_t amount = 0;
    bool known = true;
  };

  explicit PathTree(const Steps& steps);

  // References to nodes stay valid.
  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  NodeId size() const { return nodes_.size(); }

  // Where `step` leads from `from`. A result that is not greater than `from` is a way back.
  NodeId Follow(NodeId from, StepId step) {
    const uint64_t key = uint64_t{from} << 32 | step;
    Recent& recent = recent_[(from * 31 + step) % recent_.size()];
    return recent.key == key ? recent.to : FollowSlowly(key, recent);
  }

  void AddBound(NodeId node, const Bound& bound, std::optional<int64_t> limit);
  const std::map<std::pair<NodeId, const Bound*>, Limit>& bounds() const { return bounds_; }

 private:
  struct Recent {
    uint64_t key = 0;
    NodeId to = 0;
  };

  NodeId FollowSlowly(uint64_t key, Recent& recent);
  std::optional<NodeId> WayBack(NodeId from, StepId step) const;
  NodeId Add(NodeId parent, StepId step);

  const Steps& steps_;
  std::vector<Node> nodes_;  // Reserved at once. Only the pages in use take memory.
  absl::flat_hash_map<uint64_t, NodeId> ways_;
  std::array<Recent, 2048> recent_;
  std::map<std::pair<NodeId, const Bound*>, Limit> bounds_;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_WALK_PATH_TREE_H_
