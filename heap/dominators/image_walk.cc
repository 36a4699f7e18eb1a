#include "heap/dominators/image_walk.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "base/status_macros.h"
#include "heap/walk/walker.h"

namespace weft::heap {
namespace {

// Gives the objects that are still unmarked, and first those that nothing refers to.
class Orphans {
 public:
  Orphans(const Image& image, const ObjectBits& marks, ObjectBits referred_to)
      : image_(image), marks_(marks), referred_to_(std::move(referred_to)) {
    for (Ref object = 1; object < image.end(); ++object) {
      image.ForEachStrong(object, [&](Ref target) { referred_to_.Add(target); });
      referred_to_.Add(image.Referent(object));
    }
  }

  Ref Next() {
    while (++count_ < 2 * image_.end()) {
      const Ref object = count_ % image_.end();
      if (!marks_.Has(object) && (count_ > object || !referred_to_.Has(object))) return object;
    }
    return 0;
  }

 private:
  const Image& image_;
  const ObjectBits& marks_;
  ObjectBits referred_to_;
  uint64_t count_ = 0;
};

std::vector<uint32_t> ClassValueMaps(const Image& image) {
  const auto type =
      std::ranges::find(image.classes(), "java/lang/ClassValue$ClassValueMap", &ClassInfo::name);
  std::vector<uint32_t> maps;
  if (type == image.classes().end()) return maps;
  std::mutex mutex;
  image.InParts([&](Ref first, Ref end) {
    for (Ref object = first; object < end; ++object) {
      if (image.ClassOf(object) != &*type) continue;
      const std::lock_guard lock(mutex);
      maps.push_back(object);
    }
  });
  std::ranges::sort(maps);
  return maps;
}

}  // namespace

// What a `Walker` needs of an image.
class ImageWalk::Walkable final : public ClassSource {
 public:
  Walkable(Image& image, ObjectBits& marks, std::span<Note> notes)
      : image_(image), marks_(marks), notes_(notes) {}

  std::deque<ClassInfo>& classes() override { return image_.classes(); }
  void Describe(ClassInfo&) override {}
  int64_t Number(Ref object, const FieldInfo& field) override {
    return image_.Number(object, field);
  }

  bool Mark(Ref object) { return marks_.Add(object); }
  bool IsMarked(Ref object) const { return marks_.Has(object); }
  void Prefetch(Ref object) {
    image_.PrefetchOffset(object);
    __builtin_prefetch(&notes_[object], 1);
    image_.PrefetchRecord(std::exchange(fetched_[fetches_++ % fetched_.size()], object));
  }
  ClassInfo* ClassOf(Ref object) {
    return image_.layouts()[RecordOf(object).front() >> Image::kLowBits].info;
  }
  ClassInfo* Mirrored(Ref mirror) const { return image_.Mirrored(mirror); }
  int64_t Bytes(Ref object, const ClassInfo&, const Shape&) {
    return image_.Bytes(object, RecordOf(object).front());
  }
  uint32_t Length(Ref array) { return image_.Length(array, RecordOf(array).front()); }
  uint32_t Elements(Ref array) { return image_.References(RecordOf(array)).size(); }
  Ref Field(Ref object, uint32_t slot) { return Image::FieldIn(RecordOf(object), slot); }
  Ref Referent(Ref reference, uint32_t) const { return image_.Referent(reference); }
  void ForEachElement(Ref array, uint32_t first, uint32_t end, auto&& visit) const {
    const std::span<const uint32_t> elements = image_.References(image_.Record(array));
    for (size_t i = first; i < std::min<size_t>(end, elements.size()); ++i) {
      if (elements[i] != 0) visit(elements[i]);
    }
  }
  void ForEachImplied(Ref object, const Shape&, auto&& visit) const {
    const ClassInfo* const type = image_.Mirrored(object);
    if (type == nullptr) return;
    const std::span<const uint32_t> record = image_.Record(object);
    const uint32_t first =
        Image::PlaceOf(record.front(), image_.layouts()[type->layout].first_implied);
    for (const uint32_t target : image_.References(record).subspan(first - 1)) {
      if (target != 0) visit(target);
    }
  }
  void Place(Ref object, NodeId node) {
    ++node;
    notes_[object] = {static_cast<uint8_t>(node), static_cast<uint8_t>(node >> 8),
                      static_cast<uint8_t>(node >> 16)};
  }

 private:
  // The walker asks several things of one object in turn.
  std::span<const uint32_t> RecordOf(Ref object) {
    if (std::exchange(latest_, object) != object) record_ = image_.Record(object);
    return record_;
  }

  Image& image_;
  Ref latest_ = 0;
  std::span<const uint32_t> record_;
  ObjectBits& marks_;
  const std::span<Note> notes_;
  std::array<Ref, 8> fetched_{};
  size_t fetches_ = 0;
};

void AddGlobalRoots(const Image& image, const WalkRequest& request, Dominators& tree) {
  const auto add = [&](Ref object) { tree.AddReference(Dominators::kRoots, object); };
  for (const ClassInfo& type : image.classes()) {
    if (!type.permanent || type.mirror == 0) continue;
    add(type.mirror);
    for (const FieldInfo& field : type.fields) {
      if (!field.is_static || !classfile::IsReference(field.descriptor)) continue;
      if (const Ref value = image.Field(type.mirror, field.slot)) add(value);
    }
  }
  std::ranges::for_each(request.natives, add);
  std::ranges::for_each(request.others, add);
}

void AddAllRoots(const Image& image, const WalkRequest& request, Dominators& tree) {
  AddGlobalRoots(image, request, tree);
  for (const Ref thread : request.threads) tree.AddReference(Dominators::kRoots, thread);
  for (const LocalRoot& local : request.locals) tree.AddReference(Dominators::kRoots, local.object);
}

absl::StatusOr<ImageWalk> ImageWalk::Run(Image& image, WalkRequest request, bool partial,
                                         Scratch& scratch) {
  ImageWalk walk(image, std::move(request));
  WEFT_ASSIGN_OR_RETURN(walk.notes_, scratch.Make<Note>(image.end()));
  WEFT_ASSIGN_OR_RETURN(ObjectBits marks, ObjectBits::For(image, scratch));
  marks.Add(0);
  std::optional<Orphans> orphans;
  if (partial) {
    WEFT_ASSIGN_OR_RETURN(ObjectBits referred_to, ObjectBits::For(image, scratch));
    orphans.emplace(image, marks, std::move(referred_to));
    walk.request_.next_orphan = [&] {
      return std::pair<Ref, std::string_view>(walk.orphans_.emplace_back(orphans->Next()),
                                              kMissingHolder);
    };
  } else {
    walk.orphans_ = ClassValueMaps(image);
    walk.request_.next_orphan = [&, next = size_t{0}]() mutable {
      return std::pair<Ref, std::string_view>(
          next < walk.orphans_.size() ? walk.orphans_[next++] : 0, "a class's ClassValues");
    };
  }
  walk.partial_ = partial;
  Walkable heap(image, marks, walk.notes_);
  std::optional<WalkResult> result = Walker(heap, walk.request_).Run();
  if (!result) return absl::CancelledError("the walk was stopped");
  walk.result_ = *std::move(result);
  walk.request_.next_orphan = nullptr;
  std::erase(walk.orphans_, 0);
  return walk;
}

absl::StatusOr<std::vector<Retention>> ImageWalk::Retained(
    std::span<const std::vector<int64_t>> structures, Scratch& scratch) const {
  WEFT_ASSIGN_OR_RETURN(Dominators tree, Dominators::For(*image_, scratch));
  std::vector<Dominators::Group> groups;
  std::vector<Dominators::Group> group_of_node(census().nodes.size());
  for (const std::vector<int64_t>& nodes : structures) {
    groups.push_back(tree.AddGroup());
    for (const int64_t node : nodes) group_of_node[node] = groups.back();
  }
  image_->InParts([&](Ref first, Ref end) {
    for (Ref object = first; object < end; ++object) {
      const auto [node, membership] = PlaceOf(object);
      if (group_of_node[node] != 0 && membership != Membership::kBeyond)
        tree.AddMember(group_of_node[node], object);
    }
  });
  AddAllRoots(*image_, request_, tree);
  // A class's values go with the class. As roots they would keep it from whatever retains it, so
  // they are roots only for a structure among them.
  std::vector<bool> above(census().nodes.size());
  for (size_t node = above.size() - 1; node > 0; --node) {
    if (group_of_node[node] != 0 || above[node])
      above[node] = above[census().nodes[node].parent] = true;
  }
  for (const Ref orphan : orphans_) {
    if (partial_ || above[PlaceOf(orphan).node]) tree.AddReference(Dominators::kRoots, orphan);
  }
  tree.Solve();
  std::vector<Retention> retentions;
  for (size_t i = 0; i < structures.size(); ++i) {
    int64_t reached = 0;
    for (const int64_t id : structures[i]) {
      const PathNode& node = census().nodes[id];
      if (group_of_node[node.parent] != groups[i]) reached += node.bytes;
    }
    const int64_t bytes = tree.RetainedBytes(groups[i]);
    retentions.push_back({bytes, std::max<int64_t>(reached - bytes, 0)});
  }
  FindSharers(structures, tree, retentions);
  return retentions;
}

void ImageWalk::FindSharers(std::span<const std::vector<int64_t>> structures,
                            const Dominators& tree, std::vector<Retention>& retentions) const {
  const std::vector<PathNode>& nodes = census().nodes;
  // For each node, the structure that it is in or under, if that shares much.
  std::vector<Retention*> under(nodes.size());
  for (size_t i = 0; i < structures.size(); ++i) {
    if (retentions[i].shared_bytes <= retentions[i].bytes / 10) continue;
    for (const int64_t node : structures[i]) under[node] = &retentions[i];
  }
  if (std::ranges::count(under, nullptr) == std::ssize(under)) return;
  for (size_t node = 1; node < nodes.size(); ++node) {
    if (under[node] == nullptr) under[node] = under[nodes[node].parent];
  }
  using Counts = absl::flat_hash_map<std::pair<Retention*, uint32_t>, int64_t>;
  Counts references;
  std::mutex mutex;
  image_->InParts([&](Ref first, Ref end) {
    Counts part;
    for (Ref object = first; object < end; ++object) {
      if (tree.GroupOf(object) == Dominators::kUnreached) continue;
      const uint32_t from = PlaceOf(object).node;
      image_->ForEachStrong(object, [&](Ref target) {
        const auto [to, membership] = PlaceOf(target);
        if (under[to] == nullptr || under[to] == under[from] || tree.IsMember(target)) return;
        // Each stands for the mean of what its node's objects lead to.
        const int64_t among =
            membership == Membership::kBeyond ? nodes[to].objects : nodes[to].structures;
        part[{under[to], from}] += nodes[to].bytes / std::max<int64_t>(among, 1);
      });
    }
    const std::lock_guard lock(mutex);
    for (const auto& [key, count] : part) references[key] += count;
  });
  std::map<Retention*, std::pair<int64_t, int64_t>> most;
  for (const auto& [key, count] : references)
    most[key.first] = std::max(most[key.first], {count, -int64_t{key.second}});
  for (const auto& [retention, best] : most) {
    if (best.first >= retention->shared_bytes / 4) retention->sharer = -best.second;
  }
}

}  // namespace weft::heap
