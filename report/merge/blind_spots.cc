#include "report/merge/blind_spots.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/words/figures.h"

namespace weft {
namespace {

using Spots = std::vector<std::string>;

bool LoadedCodeInScope(const Capture& jvm) {
  return jvm.classes_woven > 0 || !jvm.rows.empty() || !jvm.skipped.empty() ||
         (jvm.coverage && jvm.coverage->classes_in_scope > 0);
}

// Maven loads test classes only to list them. Allocations show that code ran, where they are
// counted.
bool RanCodeInScope(const Capture& jvm) {
  if (jvm.track == Track::kOff) return LoadedCodeInScope(jvm);
  return !jvm.rows.empty() || !jvm.skipped.empty();
}

std::string ProcessLabel(const Capture& jvm) {
  if (jvm.main.empty()) return absl::StrCat("process ", jvm.pid);
  return absl::StrCat("process ", jvm.pid, " (", jvm.main.substr(jvm.main.rfind('/') + 1), ")");
}

std::string Unfinished(const Capture& jvm) {
  return absl::StrCat(ProcessLabel(jvm), " left no last capture, only one marked \"", jvm.reason,
                      "\": it was killed, is still running or could not write. Let it exit, or end "
                      "the watch with weft detach");
}

// Empty if no whole class was skipped.
std::string SkippedClasses(const Capture& jvm) {
  const auto is_class = [](const Skipped& skipped) { return skipped.method.empty(); };
  const auto first = std::ranges::find_if(jvm.skipped, is_class);
  if (first == jvm.skipped.end()) return "";
  return absl::StrCat(ProcessLabel(jvm), " ran ",
                      Counted(std::ranges::count_if(jvm.skipped, is_class), "class"),
                      " unwatched, such as ", first->class_name, ": ", first->reason,
                      ". Remove the cause, or leave them out with --exclude");
}

void AddLeakSpots(const Capture& jvm, std::string_view not_judged, Spots& spots) {
  if (!FollowsObjects(jvm.track)) {
    spots.push_back(absl::StrCat(ProcessLabel(jvm), " ran with track ", Name(jvm.track),
                                 ", which follows no objects. Use --track adaptive or exact"));
  } else if (!not_judged.empty()) {
    const bool wants_work = !jvm.heap.put_off.value_or(false) && !jvm.heap.census_failed;
    spots.push_back(absl::StrCat(
        ProcessLabel(jvm), " was not judged: ", not_judged,
        wants_work ? ". Give it more work, or check short tests with weft.api.Memory; if" : ". If",
        " it is a tool's JVM, name your own classes with --include"));
  }
}

void AddViolationSpots(const Capture& jvm, Spots& spots) {
  const auto add = [&](const auto&... words) {
    spots.push_back(absl::StrCat(ProcessLabel(jvm), " ", words...));
  };
  if (jvm.guards.rules.empty())
    return add("had no guards. Run it with a --spec, such as --spec jdk");
  if (!jvm.coverage) return add("does not say what its guards missed. Run it with this Weft");
  const AgentCoverage& coverage = *jvm.coverage;
  if (coverage.attached) {
    add("was attached to, so methods that were running had no guards. Start it with the agent");
  }
  if (coverage.unguarded_calls && SkippedClasses(jvm).empty()) {
    add("has calls without guards, in methods that weft report lists as skipped. Change those, or "
        "leave their classes out with --exclude");
  }
  if (coverage.stale_proofs) {
    add("left guards out on proofs from metadata that is out of date. Run weft sites again");
  }
  if (coverage.unapplied_rules) {
    add("has rules that do not fit its classes: ", absl::StrJoin(*coverage.unapplied_rules, ", "),
        ". Mend what the report's notes name, or leave those rules out");
  }
  if (coverage.lost_states) add("had a guard run out of memory. Give it a larger -Xmx");
  if (coverage.unjudged_drops && IsFinal(jvm.reason)) {
    add("ended without a full collection, which at_end rules need. Let it exit without "
        "Runtime.halt, under a collector that collects on request");
  }
}

}  // namespace

void AddBlindSpot(const std::string& spot, Report& report) {
  report.leak_blind_spots.push_back(spot);
  report.violation_blind_spots.push_back(spot);
}

void FindBlindSpots(const std::vector<Capture>& captures, Report& report) {
  for (size_t i = 0; i < captures.size(); ++i) {
    const Capture& jvm = captures[i];
    if (LoadedCodeInScope(jvm) && !IsFinal(jvm.reason)) AddBlindSpot(Unfinished(jvm), report);
    if (!RanCodeInScope(jvm)) continue;
    if (const std::string skipped = SkippedClasses(jvm); !skipped.empty()) {
      AddBlindSpot(skipped, report);
    }
    AddLeakSpots(jvm, report.not_judged[i], report.leak_blind_spots);
    AddViolationSpots(jvm, report.violation_blind_spots);
  }
  if (std::ranges::none_of(captures, RanCodeInScope)) {
    AddBlindSpot(
        "no JVM with a capture was seen to run code in scope. Check --include and --exclude, and "
        "that the tests ran, in a JVM that has the agent",
        report);
  }
}

}  // namespace weft
