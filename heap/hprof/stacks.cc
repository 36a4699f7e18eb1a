#include "heap/hprof/stacks.h"

#include <algorithm>
#include <tuple>

#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "heap/class_names.h"
#include "heap/dominators/dominators.h"
#include "heap/dominators/image_walk.h"

namespace weft::hprof {
namespace {

using heap::Dominators;
using Group = Dominators::Group;

constexpr size_t kMostMeasuredThreads = 20'000;
constexpr size_t kMostListedThreads = 1000;
// From each end of a stack.
constexpr size_t kFramesAtEnds = 256;
constexpr int64_t kNotableFrameBytes = 1 << 20;
constexpr size_t kMostKeptTypes = 3;

ThreadFrame Spelled(const Outline& outline, uint64_t id) {
  const auto frame = outline.frames.find(id);
  if (frame == outline.frames.end()) return {"(unknown class)", "(unknown method)"};
  const auto [method, serial, line] = frame->second;
  const auto name = outline.class_serials.find(serial);
  return {name == outline.class_serials.end() ? "(unknown class)"
                                              : heap::SpelledClass(outline.Text(name->second)),
          classfile::ToUtf8(outline.Text(method)), line > 0 ? std::optional(line) : std::nullopt};
}

// A thread leads to its bottom frame and each frame to the next. So what a frame passes on to those
// above it is still its own.
struct StackGroups {
  const Stack* stack = nullptr;
  Group thread = Dominators::kRoots;
  std::map<uint32_t, Group> frames;
};

void AddFrames(StackGroups& groups, Dominators& tree) {
  Group below = groups.thread;
  for (const auto& [place, locals] : groups.stack->locals) {
    if (place > 0 && groups.thread != Dominators::kRoots && !tree.IsFull()) {
      tree.AddReferenceToGroup(below, groups.frames[place] = tree.AddGroup());
      below = groups.frames[place];
    } else if (place > 0 && below != groups.thread) {
      // From here up, what the frames keep counts for the thread alone.
      below = groups.thread;
    }
    for (const heap::Ref local : locals) tree.AddReference(below, local);
  }
}

void AddKept(const StackGroups& groups, uint32_t place, const heap::Image& image,
             const Dominators& tree, ThreadFrame& frame) {
  const auto locals = groups.stack->locals.find(place);
  const auto group = groups.frames.find(place);
  if (locals == groups.stack->locals.end()) frame.retained_bytes = 0;
  if (group == groups.frames.end()) return;
  frame.retained_bytes = tree.OwnBytes(group->second);
  for (const heap::Ref local : locals->second) {
    if (tree.GroupOf(local) != group->second || frame.keeps.size() == kMostKeptTypes) continue;
    std::string type = heap::SpelledClass(image.ClassOf(local)->name);
    if (std::ranges::count(frame.keeps, type) == 0) frame.keeps.push_back(std::move(type));
  }
}

DumpedThread Described(const Outline& outline, const StackGroups& groups, const heap::Image& image,
                       const Dominators& tree) {
  const Stack& stack = *groups.stack;
  DumpedThread thread{heap::SpelledClass(image.ClassOf(stack.thread)->name), stack.name,
                      tree.RetainedBytes(groups.thread)};
  for (size_t i = 0; i < stack.frames.size(); ++i) {
    const auto place = static_cast<uint32_t>(stack.frames.size() - i);
    const auto group = groups.frames.find(place);
    if (i >= kFramesAtEnds && place > kFramesAtEnds &&
        (group == groups.frames.end() || tree.OwnBytes(group->second) < kNotableFrameBytes)) {
      ++thread.frames_left_out;
      continue;
    }
    AddKept(groups, place, image, tree,
            thread.frames.emplace_back(Spelled(outline, stack.frames[i])));
  }
  return thread;
}

}  // namespace

std::vector<Stack> StacksOf(const Outline& outline) {
  std::map<uint32_t, Stack> stacks;
  for (const RootRecord& root : outline.roots) {
    if (root.tag != kThread) continue;
    Stack& stack = stacks[root.thread];
    stack.thread = outline.ids->Find(root.id);
    if (const auto trace = outline.traces.find(root.place); trace != outline.traces.end())
      stack.frames = trace->second;
  }
  for (const RootRecord& root : outline.roots) {
    const bool in_frame = root.tag == kJavaFrame || root.tag == kJniLocal;
    const heap::Ref object = outline.ids->Find(root.id);
    if (object == 0 || (!in_frame && root.tag != kNativeStack && root.tag != kThreadBlock))
      continue;
    Stack& stack = stacks[root.thread];
    const bool placed = in_frame && root.place < stack.frames.size();
    stack.locals[placed ? stack.frames.size() - root.place : 0].push_back(object);
  }
  std::vector<Stack> all;
  for (auto& [serial, stack] : stacks) all.push_back(std::move(stack));
  return all;
}

heap::WalkRequest RootsOf(const Outline& outline, const std::vector<Stack>& stacks) {
  heap::WalkRequest request;
  for (const RootRecord& root : outline.roots) {
    const heap::Ref object = outline.ids->Find(root.id);
    if (object != 0 && root.tag == kJniGlobal) request.natives.push_back(object);
    if (object != 0 &&
        (root.tag == kStickyClass || root.tag == kMonitor || root.tag == kUnknownRoot))
      request.others.push_back(object);
  }
  std::vector<std::pair<uint32_t, heap::LocalRoot>> locals;
  absl::flat_hash_map<std::string, uint32_t> numbers;
  for (const Stack& stack : stacks) {
    if (stack.thread != 0) request.threads.push_back(stack.thread);
    for (const auto& [place, objects] : stack.locals) {
      const ThreadFrame frame =
          Spelled(outline, place == 0 ? 0 : stack.frames.end()[-int64_t{place}]);
      const auto [number, added] = numbers.try_emplace(
          absl::StrCat(kLocalVariableOf,
                       place == 0 ? "native code" : frame.class_name + "." + frame.method),
          numbers.size());
      if (added) request.frames.push_back(number->first);
      for (const heap::Ref object : objects)
        locals.push_back({place - 1, {object, number->second}});
    }
  }
  std::ranges::stable_sort(locals, {}, [](const auto& local) { return local.first; });
  for (const auto& [place, local] : locals) request.locals.push_back(local);
  return request;
}

absl::StatusOr<Threads> MeasureThreads(const Outline& outline, const std::vector<Stack>& stacks,
                                       const heap::Image& image, const heap::WalkRequest& roots,
                                       Scratch& scratch) {
  WEFT_ASSIGN_OR_RETURN(Dominators tree, Dominators::For(image, scratch));
  heap::AddGlobalRoots(image, roots, tree);
  Threads threads;
  std::vector<StackGroups> all;
  for (const Stack& stack : stacks) {
    StackGroups& groups = all.emplace_back(StackGroups{&stack});
    if (stack.thread == 0 || tree.IsMember(stack.thread)) continue;
    tree.AddReference(Dominators::kRoots, stack.thread);
    if (std::cmp_less(threads.count++, kMostMeasuredThreads)) {
      tree.AddMember(groups.thread = tree.AddGroup(), stack.thread);
    } else {
      ++threads.unmeasured;
    }
  }
  if (threads.count == 0) return threads;
  for (StackGroups& groups : all) AddFrames(groups, tree);
  tree.Solve();
  std::erase_if(all, [](const StackGroups& groups) { return groups.thread == Dominators::kRoots; });
  std::ranges::stable_sort(all, std::greater(), [&](const StackGroups& groups) {
    return tree.RetainedBytes(groups.thread);
  });
  for (const StackGroups& groups : std::span(all).first(std::min(all.size(), kMostListedThreads)))
    threads.largest.push_back(Described(outline, groups, image, tree));
  return threads;
}

}  // namespace weft::hprof
