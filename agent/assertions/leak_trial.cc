#include "agent/assertions/leak_trial.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "agent/assertions/quiet.h"
#include "base/status_macros.h"
#include "verdict/rounds.h"

namespace weft::agent {
namespace {

using namespace std::chrono_literals;
using verdict::Rise;

// Enough for a leak on a path that only some runs take. A quick scenario gets four times as many.
constexpr int64_t kShortRoundRuns = 16;
constexpr int64_t kQuickRoundRuns = 64;
constexpr auto kShortRoundTime = 250ms;
constexpr auto kQuickRoundTime = 50ms;
constexpr int64_t kMostLengthening = 32;
constexpr double kOvershoot = 1.15;
constexpr double kGainsToWitness = 8;
constexpr auto kSlowTime = 5s;
constexpr auto kTimeForQuiet = 100ms;
constexpr auto kTimeToRest = 300ms;
constexpr auto kTimeBetweenLooks = 100ms;
constexpr auto kTimeToDrain = 1500ms;
constexpr int kMostFalseStarts = 2;
constexpr size_t kMostRounds = 40;

std::string_view OutermostOf(std::string_view class_name) {
  return class_name.substr(0, class_name.find_first_of("$["));
}

class LeakTrial {
 public:
  LeakTrial(JNIEnv* jni, const Equipment& equipment, Scenario& scenario,
            const std::vector<std::string>& accepted)
      : jni_(jni), equipment_(equipment), scenario_(scenario), lab_(jni, equipment, accepted) {}

  absl::StatusOr<TrialResult> Run() {
    const absl::Cleanup unpin = [&] { equipment_.resources.Unpin(jni_); };
    scenario_.RunOnce();
    warm_up_ = scenario_.time();
    LetOthersFinish();
    WEFT_RETURN_IF_ERROR(Count());
    for (size_t played = 0; played < kMostRounds; ++played) {
      WEFT_RETURN_IF_ERROR(PlayRound());
      if (Rounds() < 2) continue;
      std::erase_if(rises_, [&](const Rise& rise) { return !IsLasting(rise); });
      if (rises_.empty()) return TrialResult();
      rose_before_.clear();
      for (const Rise& rise : rises_) rose_before_.insert(rise.name);
      if (IsAllNew()) continue;
      lab_.ReadCode(jni_, InNests());
      if (std::ranges::all_of(rises_, &Rise::may_be_garbage)) {
        WEFT_RETURN_IF_ERROR(StartOverPatiently());
      } else if (IsAnyProved()) {
        WEFT_ASSIGN_OR_RETURN(std::vector<Leak> leaks, ConfirmOrDismiss());
        if (!leaks.empty()) return TrialResult{std::move(leaks), terms_.slow};
      }
    }
    return absl::UnavailableError(
        "some structure grew in each of many rounds, though none grew in all. Another thread may "
        "be at work");
  }

 private:
  size_t Rounds() const { return lab_.capture().heap.snapshots.size() - 1; }
  bool IsAnyProved() const { return std::ranges::any_of(rises_, &Rise::IsProved); }
  bool IsAllNew() const {
    return std::ranges::all_of(rises_, [](const Rise& rise) { return rise.rounds < 2; });
  }
  // Something or other has always grown in the last round alone. In the first, chance may hide a
  // leak. A tree that gains a level goes on under the same holder, on a new path.
  bool IsLasting(const Rise& rise) const {
    return Rounds() <= 2 || rise.rounds >= 2 || rise.in_step ||
           (!rise.in_leaps && rose_before_.contains(rise.name));
  }

  absl::Status Count(const AllocationLog* log = nullptr) {
    WEFT_RETURN_IF_ERROR(scenario_.status());
    rounds_.reset();
    equipment_.resources.Unpin(jni_);
    WEFT_RETURN_IF_ERROR(lab_.Count(jni_, scenario_.runs(), log));
    equipment_.resources.PinDescriptors(jni_, lab_.start());
    rises_.clear();
    if (Rounds() >= 2) rises_ = rounds_.emplace(lab_.capture(), terms_).rises();
    return absl::OkStatus();
  }

  absl::Status Recount() {
    rounds_.reset();
    lab_.DropLast();
    return Count();
  }

  void LetOthersFinish() const {
    // After a false start, the scenario may be one whose work is done later.
    if (!false_starts_.empty()) std::this_thread::sleep_for(kTimeToRest);
    AwaitQuiet(kTimeForQuiet);
  }

  // Many a table drops what has been collected only when it is next used.
  void CollectAndTouch() {
    lab_.Collect(jni_);
    scenario_.RunOnce();
  }

  // Just enough to prove the rise that is nearest to it.
  int64_t NextRuns() const {
    double runs = Rounds() < 2 ? 0 : static_cast<double>(last_runs_ * kMostLengthening);
    for (const Rise& rise : rises_) {
      if (rise.excess <= 0) continue;
      runs = std::min(runs, static_cast<double>(rise.runs) * (kOvershoot / rise.excess - 1));
    }
    // A rise of one round is likely chance.
    if (IsAllNew()) runs = 0;
    return std::max<int64_t>(std::llround(std::ceil(runs)), short_runs_);
  }

  absl::Status PlayRound() {
    const int64_t before = scenario_.runs();
    if (short_runs_ == 0) {
      const HeapUse& heap = equipment_.host.heap;
      const int64_t limit = heap.UsedBytes(jni_) + lab_.capture().heap.most_bytes / 16;
      const auto has_room = [&] { return heap.UsedBytes(jni_) < limit; };
      scenario_.Run(1, kShortRoundRuns, kShortRoundTime, has_room);
      scenario_.Run(0, kQuickRoundRuns - kShortRoundRuns,
                    kQuickRoundTime - (scenario_.time() - warm_up_), has_room);
      short_runs_ = scenario_.runs() - before;
    } else {
      scenario_.Run(
          short_runs_, NextRuns(),
          std::max<std::chrono::nanoseconds>(kShortRoundTime * 2, scenario_.time() - warm_up_));
    }
    last_runs_ = scenario_.runs() - before;
    terms_.slow = scenario_.time() - warm_up_ > kSlowTime;
    if (terms_.collected) CollectAndTouch();
    LetOthersFinish();
    return Count();
  }

  // From now on a collection ends each round.
  absl::Status StartOverPatiently() {
    terms_.collected = true;
    CollectAndTouch();
    rounds_.reset();
    lab_.KeepOnlyLast();
    return Recount();
  }

  // The names of the rises that have less than they had.
  std::set<std::string> FallenFrom(const std::vector<Rise>& before) const {
    std::map<std::string, double> changes;
    for (const Rise& rise : before) changes[rise.name] -= rise.amount;
    for (const Rise& rise : rises_) {
      if (changes.contains(rise.name)) changes[rise.name] += rise.amount;
    }
    std::set<std::string> fallen;
    for (const auto& [name, change] : changes) {
      if (change < 0) fallen.insert(name);
    }
    return fallen;
  }

  // Lets garbage go. What keeps shrinking while the scenario rests is work that another thread has
  // yet to do, and only our haste has piled it up.
  absl::Status Rest() {
    std::vector<Rise> before = rises_;
    const auto rested = std::chrono::steady_clock::now() + kTimeToRest;
    lab_.Collect(jni_);
    std::this_thread::sleep_until(rested);
    WEFT_RETURN_IF_ERROR(Recount());
    std::set<std::string> falling = FallenFrom(before);
    while (!falling.empty() && std::chrono::steady_clock::now() < rested + kTimeToDrain) {
      before = rises_;
      std::this_thread::sleep_for(kTimeBetweenLooks);
      WEFT_RETURN_IF_ERROR(Recount());
      const std::set<std::string> fallen = FallenFrom(before);
      std::erase_if(falling, [&](const std::string& name) { return !fallen.contains(name); });
    }
    terms_.dismissed.insert(falling.begin(), falling.end());
    std::erase_if(rises_, [&](const Rise& rise) { return terms_.dismissed.contains(rise.name); });
    return absl::OkStatus();
  }

  // The classes on the way to the rises, with those that are nested beside them.
  Listener::ClassTest InNests() const {
    std::set<std::string, std::less<>> nests;
    for (const std::string& name : rounds_->Classes()) nests.emplace(OutermostOf(name));
    return [nests = std::move(nests)](std::string_view name) {
      return nests.contains(OutermostOf(name));
    };
  }

  // A last round, in which each object is followed. Its leaks are those that grew once more.
  // Without `probed` it takes the heap sampler, and is left out if there is none.
  absl::StatusOr<std::vector<Leak>> Witness(const Listener::ClassTest& probed) {
    const auto log = std::make_shared<AllocationLog>(
        equipment_.host.jvmti, equipment_.weaving.callers, AllocationLog::kToFollow);
    const absl::Cleanup forget = [&] { log->DeleteReferences(jni_); };
    int64_t runs = short_runs_;
    int64_t most_runs = 0;
    for (const Rise& rise : rises_) {
      if (!rise.IsProved()) continue;
      runs = std::max<int64_t>(
          runs, std::llround(kGainsToWitness * static_cast<double>(rise.runs) / rise.pieces));
      if (rise.in_leaps) most_runs = std::max(most_runs, scenario_.runs() * 3 / 2);
    }
    const auto play = [&] {
      scenario_.Run(runs, std::max(runs, most_runs), kSlowTime);
      LetOthersFinish();
    };
    if (probed) {
      equipment_.listener.ByProbes(jni_, log, probed, play);
    } else if (!equipment_.listener.BySampler(jni_, log, play)) {
      return rounds_->Leaks();
    }
    WEFT_RETURN_IF_ERROR(Count(log.get()));
    return rounds_->Leaks();
  }

  absl::StatusOr<std::vector<Leak>> Confirm() {
    WEFT_RETURN_IF_ERROR(Rest());
    if (!IsAnyProved()) {
      if (!terms_.collected) WEFT_RETURN_IF_ERROR(StartOverPatiently());
      return std::vector<Leak>();
    }
    const Listener::ClassTest is_applications = lab_.IsApplications();
    lab_.ReadCode(jni_, is_applications);
    const int64_t runs_before = scenario_.runs();
    WEFT_ASSIGN_OR_RETURN(std::vector<Leak> leaks, Witness(nullptr));
    const auto lacks_line = [](const Leak& leak) {
      return leak.resource == Resource::kHeap && leak.sites.empty();
    };
    if (scenario_.runs() > runs_before && std::ranges::none_of(leaks, lacks_line)) return leaks;
    const Listener::ClassTest in_nests = InNests();
    return Witness([&](std::string_view name) { return is_applications(name) || in_nests(name); });
  }

  // What is proved again and again, and never confirmed, only follows the length of the round.
  absl::StatusOr<std::vector<Leak>> ConfirmOrDismiss() {
    std::set<std::string> proved;
    for (const Rise& rise : rises_) {
      if (rise.IsProved()) proved.insert(rise.name);
    }
    WEFT_ASSIGN_OR_RETURN(std::vector<Leak> leaks, Confirm());
    for (const std::string& name : proved) {
      if (++false_starts_[name] >= kMostFalseStarts) terms_.dismissed.insert(name);
    }
    return leaks;
  }

  JNIEnv* const jni_;
  const Equipment& equipment_;
  Scenario& scenario_;
  Lab lab_;
  verdict::RoundTerms terms_;
  // Of the lab's capture as it is, from the second round on.
  std::optional<verdict::Rounds> rounds_;
  std::vector<Rise> rises_;
  std::set<std::string> rose_before_;  // In the round before.
  std::map<std::string, int> false_starts_;
  std::chrono::nanoseconds warm_up_{};
  int64_t short_runs_ = 0;
  int64_t last_runs_ = 0;
};

}  // namespace

absl::StatusOr<TrialResult> TryForLeaks(JNIEnv* jni, const Equipment& equipment, Scenario& scenario,
                                        const std::vector<std::string>& accepted) {
  return LeakTrial(jni, equipment, scenario, accepted).Run();
}

}  // namespace weft::agent
