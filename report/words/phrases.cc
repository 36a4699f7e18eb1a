#include "report/words/phrases.h"

#include <set>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "report/words/figures.h"
#include "report/words/injected.h"

namespace weft {
namespace {

std::string Occasion(std::string_view reason) {
  if (reason == "exit") return "";
  if (reason == "halt") return "; captured as the JVM halted";
  if (reason == "dump") return "; captured on request, while running";
  if (reason == "periodic") return "; captured periodically, while running";
  if (reason == "signal") return "; captured before the shutdown hooks ran";
  if (reason == "detach") return "; captured as Weft detached";
  if (reason == "out-of-memory") return "; captured when memory ran out";
  return absl::StrCat("; reason for the capture: ", reason);
}

// One line of the totals.
struct Amount {
  int64_t Row::*objects;
  int64_t Row::*objects_error;
  int64_t Row::*bytes;
  int64_t Row::*bytes_error;
};

std::string Exactly(int64_t bytes, int64_t objects) {
  return absl::StrCat(ByteSize(bytes), " in ", Counted(objects, "object"));
}

// A sum that is smaller than its error says nothing, so then only the exact part is given.
std::string Total(const Report& report, const Amount& amount) {
  const Row& sum = report.total.row;
  const int64_t bytes_error = sum.*amount.bytes_error;
  const int64_t objects_error = sum.*amount.objects_error;
  if (objects_error == 0 && bytes_error == 0)
    return Exactly(sum.*amount.bytes, sum.*amount.objects);
  int64_t objects = 0;
  int64_t bytes = 0;
  for (const Entry& entry : report.entries) {
    if (entry.row.*amount.objects_error > 0 || entry.row.*amount.bytes_error > 0) continue;
    objects += entry.row.*amount.objects;
    bytes += entry.row.*amount.bytes;
  }
  if (!IsWorthShowing(sum.*amount.bytes, bytes_error)) {
    return objects == 0 ? "too little to estimate from the samples"
                        : absl::StrCat("at least ", Exactly(bytes, objects),
                                       "; the rest is too little to estimate from the samples");
  }
  return absl::StrCat("about ", ByteSize(sum.*amount.bytes), " ±", ByteSize(bytes_error),
                      IsWorthShowing(sum.*amount.objects, objects_error)
                          ? absl::StrCat(" in about ", Counted(sum.*amount.objects, "object"))
                          : "");
}

}  // namespace

std::vector<std::string> DescribeJvm(const Capture& jvm) {
  const std::string run = absl::StrFormat("%s (process %d) ran %.1f s on %s", jvm.main, jvm.pid,
                                          static_cast<double>(jvm.uptime_ms) / 1000, jvm.jvm);
  if (jvm.track == Track::kOff) return {run, "track off" + Occasion(jvm.reason)};
  std::string watch = absl::StrCat("track ", Name(jvm.track), ", indirect ", Name(jvm.indirect),
                                   "; ", Counted(jvm.sites_woven, "site"), " woven in ",
                                   Counted(jvm.classes_woven, "class"));
  if (!jvm.generations.empty()) {
    absl::StrAppend(&watch, "; ", Counted(jvm.generations.back().last, "collection"));
  }
  if (!jvm.collector.empty()) absl::StrAppend(&watch, " (", jvm.collector, ")");
  return {run, watch + Occasion(jvm.reason)};
}

std::string EscapeFact(const Entry& entry) {
  if (!entry.site) return "";
  if (!entry.site->stored_in.empty()) return absl::StrCat("stored in ", entry.site->stored_in);
  constexpr std::string_view kPhrases[] = {"stays local", "returned", "may escape", "stored"};
  return std::string(kPhrases[static_cast<size_t>(entry.site->escape)]);
}

std::vector<std::string> Remarks(const Report& report) {
  std::vector<std::string> remarks;
  std::set<std::string_view> capped;
  for (const InjectionOutcome& outcome : report.injections) {
    if (!outcome.matched) {
      remarks.push_back(absl::StrCat(
          "Warning: ", outcome.origin, ": ",
          outcome.pattern.empty() ? "the injection" : absl::StrCat("\"", outcome.pattern, "\""),
          " matched no site", outcome.nearest.empty() ? "" : "; the nearest are ",
          absl::StrJoin(outcome.nearest, ", ")));
    } else if (outcome.capped && capped.insert(outcome.origin).second) {
      remarks.push_back(absl::StrCat("Note: ", outcome.origin, ": the leak reached its limit."));
    }
  }
  for (const std::string& note : report.notes) remarks.push_back(absl::StrCat("Note: ", note));
  return remarks;
}

std::vector<std::string> Totals(const Report& report) {
  constexpr Amount kAllocated = {&Row::allocated, &Row::allocated_error, &Row::allocated_bytes,
                                 &Row::allocated_bytes_error};
  constexpr Amount kLive = {&Row::live, &Row::live_error, &Row::live_bytes, &Row::live_bytes_error};
  const Row& sum = report.total.row;
  if (!Ran(sum)) return {"No allocation was recorded."};
  std::vector<std::string> lines = {"Allocated  " + Total(report, kAllocated)};
  if (report.total.followed) lines.push_back("Live       " + Total(report, kLive));
  if (!report.injections.empty() || sum.injected > 0) {
    lines.push_back("Injected   " + InjectedTotal(report));
  }
  return lines;
}

std::string SourcePath(std::string_view class_name, const Entry* entry) {
  if (entry != nullptr && entry->source) return entry->source->file;
  return PathInSourceRoot(class_name, entry == nullptr ? "" : entry->source_file);
}

std::string GuardCoverage(const Report& report) {
  if (report.rules_run == 0) return "No guards were run.";
  const std::string rules = "Guards: " + Counted(report.rules_run, "rule");
  if (report.guards_woven + report.guards_removed == 0) {
    return rules + ", but no call in scope matched, so nothing was checked.";
  }
  return absl::StrCat(
      rules, ", ", Counted(report.guards_woven, "guard"), " woven",
      report.guards_removed == 0
          ? "."
          : absl::StrCat(", ", Grouped(report.guards_removed), " more proved needless."));
}

}  // namespace weft
