#ifndef WEFT_VERDICT_TESTING_TEST_RUNS_H_
#define WEFT_VERDICT_TESTING_TEST_RUNS_H_

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <utility>

#include "capture/capture.h"

// Generates the captures of runs of ten seconds in a heap of 512 MiB.
namespace weft::verdict {

// Builds one census.
class Scene {
 public:
  explicit Scene(Snapshot& snapshot) : snapshot_(snapshot), census_(snapshot.census) {
    census_ = {{{}}, {""}, {{}}};
  }

  // A step from node 0 is a static field, unless `kind` says otherwise.
  int64_t Add(int64_t parent, const std::string& step, const std::string& type, PathNode node,
              StepKind kind = StepKind::kField) {
    node.parent = parent;
    node.step = AddStep(step, parent == 0 && kind == StepKind::kField ? StepKind::kStatic : kind);
    node.type = std::ssize(census_.types);
    census_.types.push_back(type);
    node.objects = node.structures;
    node.bytes = node.own_bytes;
    census_.nodes.push_back(node);
    for (int64_t above = parent;; above = census_.nodes[above].parent) {
      census_.nodes[above].objects += node.objects;
      census_.nodes[above].bytes += node.bytes;
      if (above == 0) return std::ssize(census_.nodes) - 1;
    }
  }

  int64_t Object(int64_t parent, const std::string& field, StepKind kind = StepKind::kField) {
    return Add(parent, field, "a.Object", {.structures = 1, .own_bytes = 16}, kind);
  }

  // An `ArrayList` of `a.Item`s. Their node is the next.
  int64_t List(int64_t parent, const std::string& field, double entries, int64_t item_bytes = 1000,
               StepKind kind = StepKind::kField) {
    const int64_t count = std::llround(entries);
    const int64_t list = Add(parent, field, "java.util.ArrayList",
                             {.via = AddStep("java.util.ArrayList.elementData", StepKind::kField),
                              .structures = 1,
                              .entries = count,
                              .slots = count,
                              .own_bytes = 24 + 4 * count},
                             kind);
    Add(list, "", "a.Item", {.structures = count, .own_bytes = count * item_bytes},
        StepKind::kElement);
    return list;
  }

  // The first frame allocates all of the node's objects.
  void Feed(int64_t id, const std::vector<SitePlace>& frames) {
    const PathNode& node = census_.nodes[id];
    const int64_t site = std::ssize(snapshot_.sites);
    snapshot_.sites.push_back({frames.front(), SiteKind::kNew,
                               node.slots > 0 ? "java.lang.Object[]" : census_.types[node.type]});
    snapshot_.feeds.push_back({id, node.slots > 0 ? Membership::kPart : Membership::kStructure,
                               site, node.structures, node.own_bytes, 0, node.own_bytes});
    snapshot_.stacks.push_back({id, site, {5, frames}});
  }

  void Bound(int64_t node, std::optional<int64_t> limit, BoundKind kind = BoundKind::kEntries) {
    census_.bounds.push_back({node, kind, limit, "the check"});
  }

  PathNode& operator[](int64_t node) { return census_.nodes[node]; }

 private:
  int64_t AddStep(const std::string& name, StepKind kind) {
    census_.steps.push_back({name, kind});
    return std::ssize(census_.steps) - 1;
  }

  Snapshot& snapshot_;
  Census& census_;
};

// `script` is given the share of the run that has passed. The package `a` is the application's, and
// `lib` is a library's.
inline Capture Generate(const std::function<void(Scene&, double)>& script) {
  constexpr int64_t kMillis = 10'000;
  Capture capture{.pid = 7, .main = "a.Main", .reason = kAtExit};
  capture.heap.most_bytes = 512 << 20;
  capture.heap.origins = {{"/app/classes/", {"a"}}, {"/usr/share/java/lib.jar", {"lib"}}};
  for (int64_t at = 250; capture.heap.now.work_ms < kMillis; at += std::max<int64_t>(250, at / 6)) {
    const int64_t now = std::min(at, kMillis);
    capture.heap.now = {now, now, now * 100'000};
    Scene scene(capture.heap.snapshots.emplace_back(now < kMillis ? "scheduled" : kAtExit,
                                                    capture.heap.now));
    script(scene, static_cast<double>(now) / kMillis);
  }
  return capture;
}

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_TESTING_TEST_RUNS_H_
