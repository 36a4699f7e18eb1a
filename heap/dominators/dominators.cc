#include "heap/dominators/dominators.h"

#include <bit>
#include <mutex>
#include <utility>

#include "base/status_macros.h"

namespace weft::heap {
namespace {

constexpr size_t kMostStacked = 1 << 18;
// A sweep is worth its time if it finds one object in so many.
constexpr uint64_t kSparseSweep = 256;

}  // namespace

absl::StatusOr<ObjectBits> ObjectBits::For(const Image& image, Scratch& scratch) {
  ObjectBits bits;
  WEFT_ASSIGN_OR_RETURN(bits.words_, scratch.Make<uint64_t>(image.end() / 64 + 1));
  return bits;
}

Ref ObjectBits::TakeFrom(Ref object) {
  for (size_t i = object / 64; i < words_.size(); ++i) {
    if (const uint64_t word = words_[i]; word != 0) {
      words_[i] = word & (word - 1);
      return i * 64 + std::countr_zero(word);
    }
  }
  return 0;
}

absl::StatusOr<Dominators> Dominators::For(const Image& image, Scratch& scratch) {
  Dominators tree(image);
  WEFT_ASSIGN_OR_RETURN(tree.labels_, scratch.Make<uint16_t>(image.end()));
  WEFT_ASSIGN_OR_RETURN(tree.reached_, ObjectBits::For(image, scratch));
  WEFT_ASSIGN_OR_RETURN(tree.queued_, ObjectBits::For(image, scratch));
  return tree;
}

Dominators::Group Dominators::AddGroup() {
  nodes_.emplace_back();
  return nodes_.size() - 1;
}

Dominators::Group Dominators::Common(Group a, Group b) const {
  if (a == kRoots || b == kRoots) return kRoots;
  while (a != b) {
    Group& later = nodes_[a].order > nodes_[b].order ? a : b;
    later = nodes_[later].dominator;
  }
  return a;
}

void Dominators::ReachGroup(Group group, Group from) {
  Node& node = nodes_[group];
  if (node.order == 0) {
    node.dominator = from;
    in_order_.push_back(group);
    node.order = in_order_.size();
    queued_groups_.push_back(group);
  } else if (const Group common = Common(node.dominator, from); common != node.dominator) {
    node.dominator = common;
    node.moved = true;
  }
}

inline void Dominators::Queue(Ref object) {
  if (object < sweep_ && stacking_ && stack_.size() < kMostStacked) {
    stack_.push_back(object);
  } else {
    queued_.Add(object);
  }
}

inline void Dominators::Reach(Ref target, Group from) {
  uint16_t& label = labels_[target];
  if (label >= kMember) {
    if (label != (kMember | from)) ReachGroup(label & (kMember - 1), from);
    if (reached_.Add(target)) Queue(target);
  } else if (label != from && label != kRoots) {
    const Group common = label == kUnreached ? from : Common(label, from);
    if (std::exchange(label, common) != common) Queue(target);
  }
}

[[gnu::flatten]] void Dominators::Drain() {
  uint64_t swept = 0;
  while (true) {
    Ref object = 0;
    if (!stack_.empty()) {
      object = stack_.back();
      stack_.pop_back();
    } else if (!queued_groups_.empty()) {
      const Group group = queued_groups_.back();
      queued_groups_.pop_back();
      for (const Ref target : nodes_[group].objects) Reach(target, group);
      for (const Group target : nodes_[group].groups) ReachGroup(target, group);
    } else if (object = queued_.TakeFrom(sweep_); object != 0 || sweep_ != 0) {
      sweep_ = object & ~Ref{63};
      if (object == 0) stacking_ = std::exchange(swept, 0) < image_->end() / kSparseSweep;
    } else {
      return;
    }
    if (object == 0) continue;
    ++swept;
    const Group from = labels_[object] & (kMember - 1);
    image_->ForEachStrong(object, [&](Ref target) { Reach(target, from); });
  }
}

// What lies below a group that has moved may no longer be dominated by all that it was.
bool Dominators::QueueWhatMoved() {
  for (const Group group : in_order_) {
    Node& node = nodes_[group];
    node.moved |= nodes_[node.dominator].moved;
    if (node.moved) queued_groups_.push_back(group);
  }
  if (queued_groups_.empty()) return false;
  for (Ref object = 1; object < image_->end(); ++object) {
    if (nodes_[GroupOf(object)].moved) queued_.Add(object);
  }
  for (const Group group : queued_groups_) nodes_[group].moved = false;
  return true;
}

void Dominators::AddUp() {
  std::mutex mutex;
  image_->InParts([&](Ref first, Ref end) {
    std::vector<int64_t> bytes(nodes_.size());
    for (Ref object = first; object < end; ++object) {
      if (const Group group = GroupOf(object); group > kRoots)
        bytes[group] += image_->Bytes(object);
    }
    const std::lock_guard lock(mutex);
    for (size_t group = 0; group < bytes.size(); ++group) nodes_[group].own_bytes += bytes[group];
  });
  for (auto group = in_order_.rbegin(); group != in_order_.rend(); ++group) {
    Node& node = nodes_[*group];
    node.retained_bytes += node.own_bytes;
    nodes_[node.dominator].retained_bytes += node.retained_bytes;
  }
}

void Dominators::Solve() {
  ReachGroup(kRoots, kUnreached);
  do {
    Drain();
  } while (QueueWhatMoved());
  AddUp();
}

}  // namespace weft::heap
