#ifndef WEFT_HEAP_DOMINATORS_DOMINATORS_H_
#define WEFT_HEAP_DOMINATORS_DOMINATORS_H_

// The dominator tree of a heap, for chosen groups of objects: a map with its table and nodes, a
// thread, a class loader with its classes. A group retains what every path from the roots reaches
// only through it, which is what the collector would free without it. For a group of one object
// that is the retained size of any heap analyser.
//
// A group counts as one node, so a map still retains its entries while some frame has its table in
// hand, as one has when the heap runs out. The objects outside all groups are no nodes of the tree:
// each has a label for the nearest group that dominates it. That takes two bytes for an object, and
// no references turned around.
//
// It is the iterative algorithm of Cooper, Harvey and Kennedy. Along every reference, the target's
// label is lifted to the common dominator with the source's, until none changes.

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "base/system/scratch.h"
#include "heap/dominators/image.h"

namespace weft::heap {

// A bit for each object.
class ObjectBits {
 public:
  static absl::StatusOr<ObjectBits> For(const Image& image, Scratch& scratch);

  bool Has(Ref object) const { return (words_[object / 64] >> object % 64 & 1) != 0; }
  // False if it was there.
  bool Add(Ref object) {
    uint64_t& word = words_[object / 64];
    const uint64_t bit = uint64_t{1} << object % 64;
    if ((word & bit) != 0) return false;
    word |= bit;
    return true;
  }
  // Removes and gives the first from the word of `object` on; 0 if there is none.
  Ref TakeFrom(Ref object);

 private:
  ScratchArray<uint64_t> words_;
};

class Dominators {
 public:
  using Group = uint16_t;
  static constexpr Group kUnreached = 0;
  static constexpr Group kRoots = 1;
  static constexpr size_t kMostGroups = (1 << 15) - 2;

  static absl::StatusOr<Dominators> For(const Image& image, Scratch& scratch);

  bool IsFull() const { return nodes_.size() == kMostGroups + 2; }
  Group AddGroup();
  // An object is in one group at most.
  void AddMember(Group group, Ref object) { labels_[object] = kMember | group; }
  bool IsMember(Ref object) const { return labels_[object] >= kMember; }
  // References that no object has: from the roots, or from a frame.
  void AddReference(Group from, Ref to) { nodes_[from].objects.push_back(to); }
  void AddReferenceToGroup(Group from, Group to) { nodes_[from].groups.push_back(to); }

  void Solve();

  // The object's own group, or else the nearest that dominates it.
  Group GroupOf(Ref object) const {
    const uint16_t label = labels_[object];
    return label < kMember || reached_.Has(object) ? label & (kMember - 1) : kUnreached;
  }
  bool Dominates(Group above, Group group) const {
    return group != kUnreached && nodes_[above].order != 0 && Common(above, group) == above;
  }
  // Of a group other than `kRoots`. Its own are those that no group below it retains.
  int64_t RetainedBytes(Group group) const { return nodes_[group].retained_bytes; }
  int64_t OwnBytes(Group group) const { return nodes_[group].own_bytes; }

 private:
  static constexpr uint16_t kMember = 1 << 15;

  struct Node {
    Group dominator = kUnreached;
    uint16_t order = 0;  // From 1, as they are reached. A dominator comes earlier.
    bool moved = false;  // Its dominator was lifted in this round.
    std::vector<uint32_t> objects;
    std::vector<Group> groups;
    int64_t own_bytes = 0;
    int64_t retained_bytes = 0;
  };

  explicit Dominators(const Image& image) : image_(&image), nodes_(2) {}

  Group Common(Group a, Group b) const;
  void Reach(Ref target, Group from);
  void ReachGroup(Group group, Group from);
  void Queue(Ref object);
  void Drain();
  bool QueueWhatMoved();
  void AddUp();

  const Image* image_;
  std::vector<Node> nodes_;
  std::vector<Group> in_order_;
  ScratchArray<uint16_t> labels_;
  ObjectBits reached_;  // Of members.
  // What has yet to pass its label on. Objects are swept in order, which is the order of memory. A
  // chain that runs backwards would take a sweep for each link, so after a sparse sweep, what lies
  // behind the next one waits on a stack.
  ObjectBits queued_;
  std::vector<uint32_t> stack_;
  Ref sweep_ = 0;
  bool stacking_ = false;
  std::vector<Group> queued_groups_;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_DOMINATORS_DOMINATORS_H_
