#ifndef WEFT_AGENT_LEAKS_HOLDERS_H_
#define WEFT_AGENT_LEAKS_HOLDERS_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/leaks/heap_graph.h"

namespace weft::agent {

// An object that the walk looked for, and the part of the run in which it was born.
struct Target {
  Node node = 0;
  int cohort = 0;
};

// The targets that one holder keeps.
struct Structure {
  std::vector<size_t> members;  // Positions among the targets.
  // As in `Suspect`.
  std::vector<std::string> path;
  int64_t holder_steps = 0;
  int64_t hops = 0;
};

// Finds a shortest strong path to every object of a graph.
//
// Paths are compared by their labels alone, with array elements and the links of a list or tree
// left out, so that all the objects in one structure have the same path.
class Holders {
 public:
  explicit Holders(HeapGraph graph);

  bool IsHeld(Node object) const { return path_of_[object] != kUnreached; }
  bool IsSoftlyHeld(Node object) const { return !IsHeld(object) && seen_[object]; }
  // A reference whose own target nothing holds strongly.
  bool IsHollow(Node object) const {
    return graph_.IsReference(object) && !IsHeld(ReferentOf(object));
  }

  // Sorts the held targets by holder.
  std::vector<Structure> Structures(std::span<const Target> targets) const;

 private:
  using PathId = uint32_t;  // 0 is the empty path.
  static constexpr PathId kUnreached = UINT32_MAX;

  using Groups = std::map<PathId, std::vector<size_t>>;

  struct Step {
    PathId before = 0;
    uint32_t label = 0;
    uint32_t length = 0;
  };

  std::span<const Edge> EdgesFrom(Node node) const;
  Node ReferentOf(Node node) const;
  void Spread(std::vector<Node> queue);
  void Reach(const Edge& edge);
  PathId Extend(PathId path, uint32_t label);
  size_t GrowingStep(std::span<const Target> objects, size_t length) const;
  bool AreInThreadsOfTheirOwn(std::span<const Target> objects) const;
  bool PassesThrough(PathId path, PathId through) const;
  const Label& LabelOf(PathId end) const { return graph_.labels[steps_[end].label]; }
  PathId HolderOn(PathId path, std::span<const Target> objects) const;
  void NamePath(PathId path, PathId holder, Structure& structure) const;
  Structure TakeStructure(std::span<const Target> targets, Groups& by_path) const;

  HeapGraph graph_;
  std::vector<uint32_t> first_edge_;
  std::vector<bool> seen_;  // By the walk, through any kind of reference.
  std::vector<PathId> path_of_;
  std::vector<Node> previous_;  // The object at which the step before a node's last one ended.
  std::vector<uint8_t> hops_;   // The elements and links since its last step.
  std::vector<Step> steps_ = {{}};
  absl::flat_hash_map<std::pair<PathId, uint32_t>, PathId> extended_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEAKS_HOLDERS_H_
