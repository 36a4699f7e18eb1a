#include "heap/hprof/dump.h"

#include <algorithm>
#include <future>
#include <utility>

#include "base/status_macros.h"
#include "heap/class_names.h"
#include "heap/hprof/fill_image.h"
#include "heap/hprof/layout/field_types.h"
#include "heap/hprof/values.h"
#include "heap/walk/summary.h"

namespace weft::hprof {

std::function<void(double)> Dump::Step(std::string_view name) const {
  options_.progress(name, 0);
  return [this, name](double share) { options_.progress(name, share); };
}

absl::StatusOr<std::unique_ptr<Dump>> Dump::Open(MappedFile file, Scratch& scratch,
                                                 Options options) {
  std::unique_ptr<Dump> dump(new Dump(std::move(file), scratch, std::move(options)));
  WEFT_RETURN_IF_ERROR(dump->Read());
  return dump;
}

absl::Status Dump::Read() {
  WEFT_ASSIGN_OR_RETURN(outline_, ReadOutline(file_, scratch_, Step("finding objects")));
  WEFT_ASSIGN_OR_RETURN(classes_, ClassTable::Make(outline_, image_));
  WEFT_RETURN_IF_ERROR(
      FillImage(file_, outline_, *classes_, scratch_, Step("reading references"), image_));
  Step("measuring objects");
  sizes_ = SetSizes(outline_, *classes_, image_);
  descriptors_ = InferFieldTypes(image_);
  stacks_ = StacksOf(outline_);
  return ReadProcess();
}

// The salt of the JDK's sets is random. JDK 8 has none, but the address of its first native library
// is random too.
absl::StatusOr<std::optional<uint64_t>> Dump::ReadMark() const {
  for (const char* name : {"SALT32L", "SALT"}) {
    if (const auto salt = classes_->Static("java/util/ImmutableCollections", name)) return salt;
  }
  const uint64_t list =
      classes_->Static("java/lang/ClassLoader", "systemNativeLibraries").value_or(0);
  const heap::Ref array = FollowFields(image_, outline_.ids->Find(list), {"elementData"});
  const std::span<const uint32_t> libraries =
      array == 0 ? std::span<const uint32_t>() : image_.References(image_.Record(array));
  if (libraries.empty() || libraries.front() == 0) return std::nullopt;
  return ReadLong(file_, outline_, image_, libraries.front(), "handle");
}

absl::Status Dump::ReadProcess() {
  const uint64_t main = classes_->Static("sun/launcher/LauncherHelper", "appClass").value_or(0);
  if (const std::optional<uint32_t> position = classes_->WithId(main))
    process_.main_class = heap::SpelledClass(image_.classes()[*position].name);
  WEFT_ASSIGN_OR_RETURN(process_.mark, ReadMark());
  for (const char* owner : {"jdk/internal/misc/VM", "sun/misc/VM"}) {
    if (const std::optional<uint64_t> limit = classes_->Static(owner, "directMemory"))
      process_.likely_most_bytes =
          static_cast<int64_t>(std::min<uint64_t>(*limit, uint64_t{1} << 48));
  }
  for (const heap::ClassInfo& type : image_.classes()) {
    if (type.mirror != 0) process_.class_names.push_back(heap::SpelledClass(type.name));
  }
  std::ranges::sort(process_.class_names);

  std::vector<std::pair<std::string_view, heap::Ref>> locations;
  std::vector<heap::Ref> strings;
  for (const heap::ClassInfo& type : image_.classes()) {
    if (type.jdk || type.name.starts_with('[')) continue;
    const heap::Ref domain = outline_.ids->Find((*classes_)[type.layout].record->domain);
    locations.emplace_back(type.name,
                           FollowFields(image_, domain, {"codesource", "location", "path"}));
    strings.push_back(locations.back().second);
  }
  const auto name_of = [&](const Stack& stack) {
    return options_.thread_names ? FollowFields(image_, stack.thread, {"name"}) : 0;
  };
  for (const Stack& stack : stacks_) strings.push_back(name_of(stack));
  std::ranges::sort(strings);
  strings.erase(std::unique(strings.begin(), strings.end()), strings.end());
  std::erase(strings, 0);
  WEFT_ASSIGN_OR_RETURN(auto texts, ReadTexts(file_, outline_, image_, strings));
  for (const auto& [name, location] : locations) process_.origins[texts[location]].push_back(name);
  for (Stack& stack : stacks_) {
    if (options_.thread_names) stack.name = texts[name_of(stack)];
  }
  return absl::OkStatus();
}

void Dump::CountClasses(Survey& survey) {
  std::deque<heap::ClassInfo> counted;
  for (const heap::ClassInfo& type : image_.classes()) counted.push_back({type.name});
  std::vector<std::pair<int64_t, int64_t>> sums(counted.size());
  for (heap::Ref object = 1; object < image_.end(); ++object) {
    const uint32_t head = image_.Head(object);
    auto& [objects, bytes] = sums[head >> heap::Image::kLowBits];
    ++objects;
    bytes += image_.Bytes(object, head);
  }
  for (size_t i = 0; i < sums.size(); ++i) {
    std::tie(counted[i].objects, counted[i].bytes) = sums[i];
    if (classes_->IsUnknown(i)) survey.objects_of_unknown_classes += sums[i].first;
  }
  survey.classes = heap::CountClasses(counted);
}

absl::StatusOr<Survey> Dump::Count(const heap::BoundTable& bounds) {
  WEFT_RETURN_IF_ERROR(ReadLimits(file_, outline_, *classes_, bounds, image_));
  Survey survey;
  const heap::WalkRequest roots = RootsOf(outline_, stacks_);
  // In a part of a dump, a loader's owner may be what is missing.
  std::vector<Loader> loaders;
  if (!cut_short()) loaders = LoadersOf(outline_, *classes_, image_, survey.unmeasured_loaders);
  outline_.ids.reset();

  heap::WalkRequest request = roots;
  request.bounds = &bounds;
  for (const Loader& loader : loaders) request.samples.push_back(loader.object);
  request.samples_with_paths = loaders.size();
  request.give_up = [step = Step("following references"), all = outline_.objects,
                     done = 0.0]() mutable {
    done += heap::kVisitsPerQuestion;
    step(done / static_cast<double>(all));
    return false;
  };
  // One after the other, as each takes memory.
  std::future<absl::Status> beside = std::async(std::launch::async, [&]() -> absl::Status {
    WEFT_ASSIGN_OR_RETURN(survey.threads,
                          MeasureThreads(outline_, stacks_, image_, roots, scratch_));
    CountClasses(survey);
    return MeasureLoaders(image_, roots, scratch_, loaders);
  });
  absl::StatusOr<heap::ImageWalk> walk =
      heap::ImageWalk::Run(image_, std::move(request), cut_short(), scratch_);
  WEFT_RETURN_IF_ERROR(beside.get());
  WEFT_ASSIGN_OR_RETURN(walk_, std::move(walk));
  survey.stray_loaders = StrayAmong(loaders, image_, *walk_);
  return survey;
}

absl::StatusOr<std::vector<heap::Retention>> Dump::Retained(
    std::span<const std::vector<int64_t>> structures) const {
  if (structures.empty()) return std::vector<heap::Retention>();
  Step("finding what holders retain");
  return walk_->Retained(structures, scratch_);
}

absl::StatusOr<std::vector<std::optional<int64_t>>> Dump::RetainedByEach(
    std::span<const uint64_t> ids) const {
  using heap::Dominators;
  const heap::WalkRequest roots = RootsOf(outline_, stacks_);
  std::vector<std::optional<int64_t>> sizes;
  while (sizes.size() < ids.size()) {
    WEFT_ASSIGN_OR_RETURN(Dominators tree, Dominators::For(image_, scratch_));
    std::vector<Dominators::Group> groups;
    for (const uint64_t id : ids.subspan(sizes.size())) {
      const heap::Ref object = outline_.ids->Find(id);
      if (tree.IsFull() || tree.IsMember(object)) break;
      groups.push_back(object == 0 ? Dominators::kUnreached : tree.AddGroup());
      if (object != 0) tree.AddMember(groups.back(), object);
    }
    heap::AddAllRoots(image_, roots, tree);
    tree.Solve();
    for (const Dominators::Group group : groups)
      sizes.push_back(group == Dominators::kUnreached ? std::nullopt
                                                      : std::optional(tree.RetainedBytes(group)));
  }
  return sizes;
}

}  // namespace weft::hprof
