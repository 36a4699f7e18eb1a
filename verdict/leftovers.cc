#include "verdict/leftovers.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "analysis/places.h"
#include "verdict/heap/feeders.h"
#include "verdict/heap/heap_leaks.h"
#include "verdict/resources/resource_suspect.h"
#include "verdict/rounds.h"
#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

enum Stage : uint8_t { kBeforeClass, kBeforeTests, kAfterClass };

constexpr double kLeastLeftBytes = 16 << 10;

bool IsMemory(const Leftover& left) {
  return left.leak.resource == Resource::kHeap || IsInBytes(left.leak.resource);
}

std::string TallyName(const Leak& leak) {
  if (leak.resource == Resource::kHeap) return leak.holder;
  return absl::StrCat(Name(leak.resource), " at ", leak.place ? PlaceName(*leak.place) : "");
}

class Audit {
 public:
  Audit(const Capture& capture, const std::set<std::string>& runner)
      : capture_(capture), runner_(runner) {}

  ClassLeftovers Run() && {
    left_.net_bytes = BytesAt(kAfterClass) - BytesAt(kBeforeClass);
    AddHolders();
    AddLines();
    std::ranges::stable_sort(left_.gains, std::greater(), [](const Leftover& each) {
      return std::pair(IsMemory(each), each.amount);
    });
    return std::move(left_);
  }

 private:
  bool IsLeftOut(const Census& census, int64_t root) const {
    const PathStep& step = StepTo(census, root);
    return step.kind == StepKind::kSoft ||
           (step.kind == StepKind::kLocal &&
            runner_.contains(step.name.substr(sizeof kLocalVariableOf - 1)));
  }

  int64_t BytesAt(Stage stage) const {
    const Census& census = capture_.heap.snapshots[stage].census;
    int64_t bytes = 0;
    for (int64_t id = 1; id < std::ssize(census.nodes); ++id) {
      if (census.nodes[id].parent == 0 && !IsLeftOut(census, id)) bytes += census.nodes[id].bytes;
    }
    return bytes;
  }

  Growth Since(Stage stage, int64_t node) const {
    const Key key = history_.KeyOf(kAfterClass, node);
    return {Course::kSteady, history_.At(key, stage), history_.At(key, kAfterClass)};
  }

  // A key may stand for several nodes.
  double GainOf(int64_t node) const {
    return std::min(Since(kBeforeClass, node).Bytes(),
                    static_cast<double>(census_.nodes[node].bytes));
  }

  // The outermost nodes that have gained, and not just by way of what they lead to.
  std::map<std::string, std::vector<int64_t>> HeadsByHolder() const {
    const std::vector<PathNode>& nodes = census_.nodes;
    std::vector<double> in_children(nodes.size());
    for (int64_t id = 1; id < std::ssize(nodes); ++id) {
      if (GainOf(id) >= kLeastLeftBytes) in_children[nodes[id].parent] += GainOf(id);
    }
    std::map<std::string, std::vector<int64_t>> heads;
    std::vector<bool> leads_on(nodes.size());
    leads_on.front() = true;
    for (int64_t id = 1; id < std::ssize(nodes); ++id) {
      if (!leads_on[nodes[id].parent] || IsLeftOut(census_, id) || GainOf(id) < kLeastLeftBytes)
        continue;
      const Growth growth = Since(kBeforeClass, id);
      const bool by_entries =
          !IsPile(census_, id) && growth.Entries() > 0 &&
          growth.Entries() / growth.to.entries * growth.to.bytes > GainOf(id) / 2;
      leads_on[id] = !by_entries && in_children[id] > GainOf(id) / 2;
      if (!leads_on[id] && !growth.IsMostlyDoomed())
        heads[HolderOf(census_, id, ownership_)].push_back(id);
    }
    return heads;
  }

  void AddHolders() {
    for (int64_t id = 1; id < std::ssize(census_.nodes); ++id)
      left_.held[StepTo(census_, id).name] += census_.nodes[id].bytes;
    const std::vector<Snapshot>& snapshots = capture_.heap.snapshots;
    const int64_t classes = snapshots.back().classes_loaded - snapshots.front().classes_loaded;
    for (auto& [holder, nodes] : HeadsByHolder()) {
      std::ranges::stable_sort(nodes, std::greater(), [&](int64_t id) { return GainOf(id); });
      Leftover left{{.holder = holder}};
      std::set<Key> keys;
      for (const int64_t id : nodes) {
        if (!keys.insert(history_.KeyOf(kAfterClass, id)).second) continue;
        left.amount += std::llround(Since(kBeforeClass, id).Bytes());
        left.in_set_up +=
            std::llround(Since(kBeforeClass, id).Bytes() - Since(kBeforeTests, id).Bytes());
      }
      left.is_applications =
          ownership_.IsApplication(ownership_.OfField(absl::StripPrefix(holder, kLocalVariableOf)));
      if (Accepting(capture_, holder) ||
          (!left.is_applications && left.amount < classes * kBytesPerClass))
        continue;
      FindFeeders(capture_, snapshots.back(), nodes, ownership_, left.leak);
      if (!left.leak.buffer)
        left.entries = std::llround(Since(kBeforeClass, nodes.front()).Entries());
      left_.gains.push_back(std::move(left));
    }
  }

  void AddLines() {
    std::vector<const ResourceReading*> readings;
    for (const ResourceReading& reading : capture_.resources->readings)
      readings.push_back(&reading);
    const Evidence evidence{capture_, history_, ownership_, kAfterClass, INT64_MAX, true};
    for (ResourceLine& line : LinesOver(capture_, LineFinder(capture_, ownership_), readings)) {
      if (!line.within.empty() || !line.place) continue;
      line.trend = {Course::kSteady, kBeforeClass};
      if (IsInBytes(line.resource)) left_.net_bytes += std::llround(line.Gain());
      left_.held[TallyName({.resource = line.resource, .place = line.place})] +=
          std::llround(line.Last().amount);
      // The JDK and the test framework open what they need, such as jars.
      if (line.Gain() < (IsInBytes(line.resource) ? kLeastLeftBytes : 1) ||
          !ownership_.IsApplication(ownership_.OfClass(line.place->class_name)))
        continue;
      const ResourceSuspect suspect = DescribeSuspect(evidence, line);
      if (!suspect.excuse.empty() || suspect.leak.type == kGeneratedClass) continue;
      Leftover left{suspect.leak, std::llround(line.Gain())};
      left.leak.place = line.place;
      left.in_set_up = std::llround(line.stocks[kBeforeTests].amount - line.First().amount);
      left.is_applications = true;
      left_.gains.push_back(std::move(left));
    }
  }

  const Capture& capture_;
  const std::set<std::string>& runner_;
  const Ownership ownership_{capture_};
  const History history_{capture_.heap.snapshots, ownership_};
  const Census& census_ = capture_.heap.snapshots.back().census;
  ClassLeftovers left_;
};

int64_t FixtureIn(const Leftover& sum) {
  return sum.test_classes.size() > 1 ? 0 : std::clamp<int64_t>(sum.in_set_up, 0, sum.amount);
}

// What a library gains only once may be its start-up. A suite may have one fixture of any size.
int64_t Counting(const Leftover& sum, bool is_largest_fixture, int64_t most_bytes) {
  const int64_t in_tests = sum.amount - FixtureIn(sum);
  if (sum.is_applications) return is_largest_fixture ? in_tests : sum.amount;
  return sum.test_classes.size() > 1 || in_tests > most_bytes ? in_tests : 0;
}

}  // namespace

ClassLeftovers LeftoversOf(const Capture& capture, const std::set<std::string>& runner) {
  return Audit(capture, runner).Run();
}

std::vector<Leftover> Suite::Add(const std::string& test_class, const ClassLeftovers& left,
                                 int64_t most_bytes) {
  net_bytes_ = std::max<int64_t>(net_bytes_ + left.net_bytes, 0);
  for (const Leftover& gain : left.gains) {
    Leftover& sum = sums_[TallyName(gain.leak)];
    if (gain.leak.place || !sum.leak.place) sum.leak = gain.leak;
    sum.amount += gain.amount;
    sum.entries += gain.entries;
    sum.in_set_up += gain.in_set_up;
    sum.is_applications = gain.is_applications;
    sum.test_classes.push_back(test_class);
  }
  const Leftover* fixture = nullptr;
  for (auto& [name, sum] : sums_) {
    const auto held = left.held.find(name);
    if (const int64_t now = held == left.held.end() ? 0 : held->second; now < sum.amount) {
      sum.amount = now;
      sum.entries = 0;
    }
    if (sum.is_applications && IsMemory(sum) &&
        (fixture == nullptr || FixtureIn(sum) > FixtureIn(*fixture)))
      fixture = &sum;
  }
  std::vector<Leftover> memory;
  std::vector<Leftover> failed;
  int64_t bytes = 0;
  for (const auto& [name, sum] : sums_) {
    const int64_t counting = Counting(sum, &sum == fixture, most_bytes);
    if (!IsMemory(sum) && counting > kSmallPool) failed.push_back(sum);
    if (!IsMemory(sum) || counting == 0) continue;
    bytes += counting;
    memory.push_back(sum);
  }
  // An object that has only changed holders is a gain to one of them, and none to the heap.
  if (std::min(bytes, net_bytes_) > most_bytes) {
    std::ranges::stable_sort(memory, std::greater(), &Leftover::amount);
    failed.insert(failed.begin(), memory.begin(), memory.end());
    net_bytes_ = 0;
  }
  for (const Leftover& each : failed) sums_.erase(TallyName(each.leak));
  std::erase_if(sums_, [](const auto& each) { return each.second.amount == 0; });
  return failed;
}

}  // namespace weft::verdict
