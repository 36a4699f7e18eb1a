#include "agent/assertions/assertions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "agent/assertions/leak_trial.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "report/assertions/messages.h"
#include "verdict/series/paths.h"

namespace weft::agent {
namespace {

// A cleaner may have to let go of it first, or a thread may have to end.
constexpr int kCollectionsToWait = 3;

constexpr std::chrono::minutes kLongestWaitForTurn(2);

absl::Status NoTurn() {
  return absl::UnavailableError(
      "another thread's assertion has run for two minutes. Its scenario may be waiting for this "
      "thread");
}

absl::Status NoSuite() { return absl::UnavailableError("another agent has taken over this JVM"); }

std::vector<AllocatingLine> LinesOf(const AllocationLog& log, const verdict::Ownership& ownership) {
  std::map<std::pair<SitePlace, std::string>, std::pair<double, double>> sums;
  for (const AllocationLog::Origin& origin : log.origins()) {
    const auto own = std::ranges::max_element(origin.frames, {}, [&](const SitePlace& frame) {
      return ownership.OfClass(frame.class_name);
    });
    if (own == origin.frames.end()) continue;
    auto& [objects, bytes] = sums[{*own, origin.type}];
    objects += origin.objects;
    bytes += origin.bytes;
  }
  std::vector<AllocatingLine> lines;
  lines.reserve(sums.size());
  for (const auto& [key, sum] : sums)
    lines.push_back({key.first, key.second, std::llround(sum.first), std::llround(sum.second)});
  std::ranges::stable_sort(lines, std::greater(), &AllocatingLine::bytes);
  return lines;
}

}  // namespace

Assertions::Answer Assertions::FindLeaks(JNIEnv* jni, jobject runnable,
                                         const std::vector<std::string>& accepted) {
  const std::unique_lock lock(turn_, kLongestWaitForTurn);
  if (!lock) return NoTurn();
  Scenario scenario(jni, runnable);
  WEFT_ASSIGN_OR_RETURN(const TrialResult result, TryForLeaks(jni, equipment_, scenario, accepted));
  for (const Leak& leak : result.leaks) {
    if (suite_) suite_->NoteFound(leak);
  }
  return result.leaks.empty() ? "" : LeakMessage(result.leaks, scenario.runs(), result.slow);
}

Assertions::Answer Assertions::FindHolder(JNIEnv* jni, jobject reference) {
  jfieldID referent =
      jni->GetFieldID(jni->FindClass("java/lang/ref/Reference"), "referent", "Ljava/lang/Object;");
  std::string type;
  // Null once it has been cleared. A local reference would keep the object.
  const auto watch = [&]() -> jweak {
    const LocalFrame frame(jni);
    jobject object = jni->GetObjectField(reference, referent);
    if (object == nullptr) return nullptr;
    type = classfile::JavaName(NameOf(equipment_.host.jvmti, jni->GetObjectClass(object)));
    return NewWeak(jni, object);
  };
  const auto is_cleared = [&] {
    const LocalFrame frame(jni);
    return jni->GetObjectField(reference, referent) == nullptr;
  };
  jweak object = watch();
  if (object == nullptr)
    return is_cleared() ? Answer("") : absl::UnavailableError("the JVM cannot follow that object");
  const absl::Cleanup forget = [&] { jni->DeleteWeakGlobalRef(object); };
  const Lab lab(jni, equipment_, {});
  for (int i = 0; i < kCollectionsToWait; ++i) {
    lab.Collect(jni);
    if (is_cleared()) return "";
  }
  SourceList sources;
  WEFT_ASSIGN_OR_RETURN(const CensusTaker::Inspection seen,
                        equipment_.censuses.Inspect(jni, {&object, 1}, lab.start(), sources));
  const Census& census = seen.snapshot.census;
  const int64_t node = seen.places.front().node;
  // It may have been let go of only just now, or this JVM may never collect.
  if (node == 0) return !lab.Collect(jni) || is_cleared() ? "" : UncollectedMessage(type, "", {});
  if (verdict::StepTo(census, node).kind == StepKind::kSoft) return "";
  return UncollectedMessage(type,
                            verdict::HolderOf(census, node, verdict::Ownership(lab.capture())),
                            verdict::PathTo(census, node));
}

Assertions::Answer Assertions::ExplainAllocation(JNIEnv* jni, jobject runnable, int64_t bytes,
                                                 int64_t most_bytes) {
  const std::unique_lock lock(turn_, kLongestWaitForTurn);
  if (!lock) return NoTurn();
  Scenario action(jni, runnable);
  const Lab lab(jni, equipment_, {});
  const verdict::Ownership ownership(lab.capture());
  const auto log = std::make_shared<AllocationLog>(
      equipment_.host.jvmti, equipment_.weaving.callers, AllocationLog::kToTally);
  const auto play = [&] { action.RunOnce(); };
  const auto probed = [&](std::string_view name) {
    const std::string_view package = verdict::PackageOf(name);
    return ownership.IsApplication(ownership.OfClass(name)) || package == "java.util" ||
           package == "java.lang";
  };
  if (!equipment_.listener.BySampler(jni, log, play))
    equipment_.listener.ByProbes(jni, log, probed, play);
  return AllocationMessage(bytes, most_bytes, LinesOf(*log, ownership), log->sampled());
}

absl::Status Assertions::BeforeClass(JNIEnv* jni, const std::vector<std::string>& accepted) {
  const std::lock_guard lock(turn_);
  if (!suite_) suite_.emplace(jni, equipment_, accepted);
  return suite_->BeforeClass(jni);
}

absl::Status Assertions::BeforeTests(JNIEnv* jni) {
  const std::lock_guard lock(turn_);
  return suite_ ? suite_->BeforeTests(jni) : NoSuite();
}

absl::StatusOr<SuiteCheck::Words> Assertions::AfterClass(JNIEnv* jni, const std::string& test_class,
                                                         int64_t most_bytes) {
  const std::lock_guard lock(turn_);
  return suite_ ? suite_->AfterClass(jni, test_class, most_bytes) : NoSuite();
}

}  // namespace weft::agent
