#ifndef WEFT_HEAP_WALK_WALKER_H_
#define WEFT_HEAP_WALK_WALKER_H_

// Counts a heap into a `PathTree`.
//
// The same structure must have the same path in every census. So roots are taken in a fixed order,
// and from them the walk goes breadth first, which finds the shortest path. Two things go depth
// first instead. A structure takes all its parts at once, so that no other path gets some. And once
// a node is populous, whatever its objects share with the rest of the heap has been claimed, so
// their order no longer matters, and no queue has to hold millions of them.
//
// `Heap` is a `ClassSource` that also has:
//   bool Mark(Ref)                  False if it was marked before.
//   bool IsMarked(Ref)
//   void Prefetch(Ref)
//   ClassInfo* ClassOf(Ref)         Null if the heap cannot be read, which ends the walk.
//   ClassInfo* Mirrored(Ref)        What a `Class` object stands for; null for a primitive type.
//   int64_t Bytes(Ref, const ClassInfo&, const Shape&)
//   uint32_t Length(Ref)
//   Ref Field(Ref, uint32_t slot)
//   Ref Referent(Ref, uint32_t slot)
//   void ForEachElement(Ref, uint32_t first, uint32_t end, visit(Ref))
//   void ForEachImplied(Ref, const Shape&, visit(Ref))   A class's constants; a stack chunk's
//   locals.
// Neither of the last two visits a null. It may also have:
//   void Place(Ref, NodeId)         Told where each object is counted; see `WalkResult::places`.
//   uint32_t Elements(Ref)          The index from which an array has only nulls.

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "classfile/descriptor.h"
#include "heap/walk/path_tree.h"
#include "heap/walk/sample_set.h"
#include "heap/walk/shapes.h"
#include "heap/walk/steps.h"
#include "heap/walk/summary.h"
#include "heap/walk/walk.h"

namespace weft::heap {

template <typename Heap>
class Walker {
 public:
  Walker(Heap& heap, const WalkRequest& request)
      : heap_(heap),
        request_(request),
        shapes_(heap, *request.bounds, steps_),
        samples_(request.samples) {}

  // Empty if it gave up, or the heap could not be read.
  std::optional<WalkResult> Run() && {
    WalkStrongly();
    WalkSoftly();
    if (stopped_) return std::nullopt;
    for (const Unsettled& reference : unsettled_) {
      Node& node = tree_[reference.node];
      const bool doomed = !heap_.IsMarked(reference.referent);
      ++(doomed ? node.doomed : node.watching);
      node.queued_doomed += doomed && reference.has_queue ? 1 : 0;
    }
    std::vector<NodeId> wanted;
    for (const Ref sample : std::span(request_.samples).last(request_.samples_with_paths))
      wanted.push_back(samples_.PlaceOf(sample).node);
    for (NodeId id = 0; request_.whole && id < tree_.size(); ++id) wanted.push_back(id);
    Summary summary = Summarise(tree_, steps_, wanted);
    WalkResult result{std::move(summary.census), CountClasses(heap_.classes())};
    const auto place = [&](NodeId id, Membership membership) {
      const uint32_t node = summary.counted_in[id];
      const bool kept = node != summary.counted_in[tree_[id].parent];
      return SamplePlace{node, kept ? membership : Membership::kBeyond};
    };
    for (const Ref sample : request_.samples) {
      const auto [id, membership] = samples_.PlaceOf(sample);
      result.samples.push_back(place(id, membership));
    }
    for (NodeId id = 0; kPlaces && id < tree_.size(); ++id)
      result.places.push_back(place(id, Membership::kStructure));
    return result;
  }

 private:
  static constexpr bool kPlaces = requires(Heap & heap) { heap.Place(Ref(), NodeId()); };
  static constexpr uint32_t kPopulous = 1024;
  static constexpr uint32_t kElementsAtOnce = 512;
  static constexpr size_t kPrefetched = 16;
  static constexpr size_t kRing = 64;
  // `Work::resume`, other than the index at which an array's elements go on.
  static constexpr uint32_t kArrival = 0;
  static constexpr uint32_t kPart = 1;

  enum class Owner : uint8_t { kProgram, kJdk, kCleaners };

  // An object that is marked, and still to be counted. It is written and read as two whole words,
  // since a processor is slow to read one word that it has just written in halves.
  class Work {
   public:
    Work() = default;
    Work(Ref object, NodeId node, uint32_t resume)
        : object_(object), place_(uint64_t{resume} << 32 | node) {}

    Ref object() const { return object_; }
    NodeId node() const { return static_cast<NodeId>(place_); }
    uint32_t resume() const { return place_ >> 32; }

   private:
    Ref object_ = 0;
    uint64_t place_ = 0;
  };

  // A weak or like reference whose target was not yet reached when it was.
  struct Unsettled {
    Ref referent = 0;
    NodeId node = 0;
    bool has_queue = false;
  };

  void WalkStrongly() {
    // These have their own turn, however they are reached.
    std::vector<Ref> threads;
    std::vector<Ref> mirrors;
    for (const Ref thread : request_.threads) {
      if (heap_.Mark(thread)) threads.push_back(thread);
    }
    for (const ClassInfo& type : heap_.classes()) {
      if (type.permanent && heap_.Mark(type.mirror)) mirrors.push_back(type.mirror);
    }
    // What a static field holds is its own, but all beyond is the program's first. The lists of
    // cleaners and finalizers lead to much that has a better owner.
    std::deque<Work> of_program = Statics(Owner::kProgram);
    std::deque<Work> of_jdk = Statics(Owner::kJdk);
    std::deque<Work> of_cleaners = Statics(Owner::kCleaners);
    Drain(std::move(of_program));
    Drain(std::move(of_jdk));
    for (const Ref thread : threads) Queue(thread, tree_.Follow(PathTree::kRoot, Steps::kThread));
    Drain();
    for (const LocalRoot& local : request_.locals) {
      Reach(local.object, PathTree::kRoot,
            steps_.Add({StepKind::kLocal, "", request_.frames[local.frame], false}));
      Drain();
    }
    Drain(std::move(of_cleaners));
    WalkCleaners();
    for (const Ref object : request_.natives) Reach(object, PathTree::kRoot, Steps::kNative);
    Drain();
    for (const Ref mirror : mirrors) Queue(mirror, tree_.Follow(PathTree::kRoot, Steps::kJvm));
    for (const Ref object : request_.others) Reach(object, PathTree::kRoot, Steps::kJvm);
    Drain();
    WalkCleaners();
    if (request_.next_orphan) WalkOrphans();
  }

  void WalkOrphans() {
    while (true) {
      const auto [orphan, root] = request_.next_orphan();
      if (orphan == 0) return;
      Reach(orphan, PathTree::kRoot, steps_.Add({StepKind::kJvm, "", root}));
      Drain();
      WalkCleaners();
    }
  }

  void WalkCleaners() {
    while (!cleaners_.empty() && !stopped_) {
      const Ref cleaner = cleaners_.back();
      cleaners_.pop_back();
      Reach(cleaner, PathTree::kRoot, Steps::kCleaners);
      Drain();
    }
  }

  void WalkSoftly() {
    // One that has a queue is as doomed as a weak one, though it may be a long time in going.
    for (const Unsettled& soft : softs_) {
      if (!soft.has_queue || heap_.IsMarked(soft.referent)) continue;
      ++tree_[soft.node].doomed;
      ++tree_[soft.node].queued_doomed;
    }
    soft_node_ = tree_.Follow(PathTree::kRoot, Steps::kSoft);
    while (!softs_.empty() && !stopped_) {
      const Ref referent = softs_.back().referent;
      softs_.pop_back();
      if (heap_.Mark(referent)) Queue(referent, soft_node_);
      if (queue_.size() < kPopulous && !softs_.empty()) continue;
      Drain();
      WalkCleaners();
    }
  }

  static Owner OwnerOf(const ClassInfo& type) {
    if (!type.jdk) return Owner::kProgram;
    return type.name.find("/ref/") == type.name.npos ? Owner::kJdk : Owner::kCleaners;
  }

  std::deque<Work> Statics(Owner owner) {
    // To describe one class may add another to the list.
    for (size_t i = 0; i < heap_.classes().size(); ++i) {
      ClassInfo& type = heap_.classes()[i];
      if (type.permanent && OwnerOf(type) == owner) AddStatics(type, PathTree::kRoot);
    }
    return std::exchange(queue_, {});
  }

  void Drain(std::deque<Work> queue) {
    queue_ = std::move(queue);
    Drain();
  }

  void AddStatics(ClassInfo& type, NodeId from) {
    if (type.name.starts_with('[')) return;
    for (const FieldInfo& field : shapes_.FieldsOf(type)) {
      if (!field.is_static || !classfile::IsReference(field.descriptor)) continue;
      const Ref target = heap_.Field(type.mirror, field.slot);
      if (target == 0 || !heap_.Mark(target)) continue;
      const NodeId to = Follow(from, shapes_.StaticStep(type, field));
      const Work work{target, to, to > from ? kArrival : kPart};
      // The head of a chain goes first, or another field might lead into the middle of it.
      const bool heads_chain = classfile::ClassNameOf(field.descriptor) == type.name;
      heads_chain ? queue_.push_front(work) : queue_.push_back(work);
    }
    for (const ShapeBound& bound : shapes_.StaticBounds(type)) AddBound(bound, type.mirror, from);
  }

  NodeId Follow(NodeId from, const ShapeField& field) {
    if (field.from != from) {
      field.to = Follow(from, field.step);
      field.from = field.to > from ? from : PathTree::kRoot;
    }
    return field.to;
  }

  [[gnu::noinline]] NodeId Follow(NodeId from, StepId step) {
    return soft_node_ != PathTree::kRoot ? soft_node_ : tree_.Follow(from, step);
  }

  void Queue(Ref object, NodeId to, uint32_t resume = kArrival) {
    if (++tree_[to].queued > kPopulous) [[likely]] {
      Hurry({object, to, resume});
    } else {
      Wait({object, to, resume});
    }
  }

  [[gnu::noinline]] void Wait(Work work) { queue_.push_back(work); }

  // Objects wait in the ring while their memory is fetched, and on the stack for room in the ring.
  void Hurry(Work work) {
    if (ring_end_ - ring_start_ < kRing) [[likely]] {
      heap_.Prefetch(work.object());
      ring_[ring_end_++ % kRing] = work;
    } else {
      Stack(work);
    }
  }

  [[gnu::noinline]] void Stack(Work work) { stack_.push_back(work); }

  [[gnu::noinline]] void Reach(Ref target, NodeId from, StepId step) {
    if (!heap_.Mark(target)) return;
    const NodeId to = Follow(from, step);
    Queue(target, to, to > from ? kArrival : kPart);
  }

  // The references in a collection are counted, whether or not their targets are new.
  void ReachContent(Ref target, NodeId from, NodeId to) {
    const bool fresh = heap_.Mark(target);
    if (fresh) Queue(target, to, to > from ? kArrival : kPart);
    if (to <= from) return;
    Node& node = tree_[to];
    ++node.edges;
    // A set's one dummy value is not shared in that sense.
    const auto short_ref = static_cast<uint32_t>(target);
    if (!fresh && std::exchange(node.last_shared, short_ref) != short_ref) ++node.shared;
  }

  void ReachPart(Ref target, NodeId node) {
    if (heap_.Mark(target)) Hurry({target, node, kPart});
  }

  [[gnu::noinline, gnu::flatten]] void Drain() {
    while (!stopped_) {
      for (; ring_end_ - ring_start_ < kPrefetched && !stack_.empty(); stack_.pop_back()) {
        Hurry(stack_.back());
      }
      if (ring_start_ == ring_end_) {
        if (queue_.empty()) return;
        Hurry(queue_.front());
        queue_.pop_front();
        if (!queue_.empty()) heap_.Prefetch(queue_.front().object());
      }
      Visit(ring_[ring_start_++ % kRing]);
      if (++visits_ % kVisitsPerQuestion == 0 && request_.give_up && request_.give_up())
        stopped_ = true;
    }
  }

  void Visit(Work work) {
    ClassInfo* const type = heap_.ClassOf(work.object());
    if (type == nullptr) [[unlikely]] {
      stopped_ = true;
      return;
    }
    const Shape& shape = shapes_.Of(*type);
    if (work.resume() > kPart) return VisitElements(work, shape, work.resume());
    Node& node = Count(work, *type, shape);
    if (shape.kind == Shape::kPrimitiveArray || shape.kind == Shape::kObjectArray) {
      ++node.arrays;
      node.slots += heap_.Length(work.object());
      if (shape.kind == Shape::kObjectArray) VisitElements(work, shape, 0);
      return;
    }
    ++node.instances;
    for (const ShapeField& field : shape.fields) {
      const Ref target = heap_.Field(work.object(), field.slot);
      if (target == 0) continue;
      if (field.link) {
        if (node.via == Steps::kNone) node.via = field.step;
        ReachPart(target, work.node());
      } else if (field.content) {
        ReachContent(target, work.node(), Follow(work.node(), field));
      } else if (heap_.Mark(target)) {
        const NodeId to = Follow(work.node(), field);
        Queue(target, to, to > work.node() ? kArrival : kPart);
      }
    }
    for (const ShapeBound& bound : shape.bounds) AddBound(bound, work.object(), work.node());
    if (shape.kind != Shape::kInstance) VisitSpecial(work, shape);
  }

  Node& Count(Work& work, ClassInfo& type, const Shape& shape) {
    Node* node = &tree_[work.node()];
    // The parts of some collections keep further parts among their contents, in an `Object[]`.
    if (shape.part && work.resume() == kArrival && node->step == Steps::kElement &&
        tree_[node->parent].has_parts &&
        tree_[node->parent].instances > tree_[node->parent].structures) {
      --node->edges;
      work = {work.object(), node->parent, kPart};
      node = &tree_[work.node()];
    }
    const int64_t bytes = heap_.Bytes(work.object(), type, shape);
    node->bytes += bytes;
    type.bytes += bytes;
    if constexpr (kPlaces) heap_.Place(work.object(), work.node());
    if (type.objects++ == 0) Reach(type.mirror, work.node(), Steps::kItsClass);
    samples_.Note(work.object(), {work.node(), work.resume() == kArrival ? Membership::kStructure
                                                                         : Membership::kPart});
    if (shape.part && (node->type == &type || node->type == nullptr)) ++node->alike;
    if (work.resume() != kArrival) return *node;
    ++node->structures;
    if (node->type == &type) {
      ++node->votes;
    } else if (node->votes > 0) {
      --node->votes;
    } else {
      node->type = &type;
    }
    if (!shape.has_parts) return *node;
    node->has_parts = true;
    if (shape.gauge != nullptr) {
      node->has_gauge = true;
      node->gauge += heap_.Number(work.object(), *shape.gauge);
    }
    return *node;
  }

  void VisitElements(const Work& work, const Shape& shape, uint32_t first) {
    uint32_t length = heap_.Length(work.object());
    if constexpr (requires { heap_.Elements(Ref()); }) length = heap_.Elements(work.object());
    const uint32_t end = std::min(length, first + kElementsAtOnce);
    if (end < length) Stack({work.object(), work.node(), end});
    if (shape.part && tree_[work.node()].has_parts) {
      return heap_.ForEachElement(work.object(), first, end,
                                  [&](Ref target) { ReachPart(target, work.node()); });
    }
    std::optional<NodeId> to;
    heap_.ForEachElement(work.object(), first, end, [&](Ref target) {
      if (!to) to = Follow(work.node(), Steps::kElement);
      ReachContent(target, work.node(), *to);
    });
  }

  [[gnu::noinline]] void VisitSpecial(const Work& work, const Shape& shape) {
    if (shape.kind != Shape::kMirror && shape.kind != Shape::kStackChunk)
      return VisitReference(work, shape);
    const StepId step = shape.kind == Shape::kMirror ? Steps::kItsConstants : Steps::kElement;
    heap_.ForEachImplied(work.object(), shape,
                         [&](Ref target) { Reach(target, work.node(), step); });
    ClassInfo* const type = shape.kind == Shape::kMirror ? heap_.Mirrored(work.object()) : nullptr;
    // Where one class has been loaded many times, it is the path to its copies that grows.
    if (type != nullptr && !type->permanent)
      AddStatics(*type, shapes_.IsUnique(*type) ? PathTree::kRoot : work.node());
  }

  void VisitReference(const Work& work, const Shape& shape) {
    for (const uint32_t slot : shape.cleaner_links) {
      const Ref other = heap_.Field(work.object(), slot);
      if (other != 0 && !heap_.IsMarked(other)) cleaners_.push_back(other);
    }
    const Ref referent = heap_.Referent(work.object(), shape.referent);
    if (referent == 0) return;
    if (heap_.IsMarked(referent)) {
      ++tree_[work.node()].watching;
      return;
    }
    // The collector has found the object dead, and now it waits for its finalizer.
    if (shape.kind == Shape::kFinalReference && heap_.Field(work.object(), shape.next) != 0) {
      const StepId step = steps_.Add({StepKind::kContent, "java/lang/ref/Reference", "referent"});
      return ReachContent(referent, work.node(), Follow(work.node(), step));
    }
    const Ref queue = heap_.Field(work.object(), shape.queue);
    const ClassInfo* const queue_type = queue == 0 ? nullptr : heap_.ClassOf(queue);
    const bool has_queue = queue_type != nullptr && !queue_type->name.ends_with("Queue$Null");
    (shape.kind == Shape::kSoftReference ? softs_ : unsettled_)
        .push_back({referent, work.node(), has_queue});
  }

  [[gnu::noinline]] void AddBound(const ShapeBound& bound, Ref owner, NodeId node) {
    const std::optional<int64_t> limit = shapes_.Limit(bound, owner);
    if (limit.value_or(1) <= 0) return;
    tree_.AddBound(bound.step == Steps::kNone ? node : Follow(node, bound.step), *bound.bound,
                   limit);
  }

  Heap& heap_;
  const WalkRequest& request_;
  Steps steps_;
  Shapes shapes_;
  PathTree tree_{steps_};
  SampleSet samples_;
  std::deque<Work> queue_;
  std::vector<Work> stack_;
  std::array<Work, kRing> ring_;
  size_t ring_start_ = 0;
  size_t ring_end_ = 0;
  std::deque<Unsettled> unsettled_;
  std::deque<Unsettled> softs_;
  std::vector<Ref> cleaners_;           // Not marked.
  NodeId soft_node_ = PathTree::kRoot;  // Once all that is strongly reachable has been counted.
  uint32_t visits_ = 0;
  bool stopped_ = false;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_WALK_WALKER_H_
