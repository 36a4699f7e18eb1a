#include "report/sarif_report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/figures.h"
#include "report/phrases.h"
#include "report/sarif_log.h"
#include "report/verdict.h"
#include "report/violations/violations_sarif.h"

namespace weft {
namespace {

using sarif::Json;
using sarif::Message;

constexpr char kRule[] = "leak";

// The file of another place in a class is that of any entry of the class.
const Entry* EntryIn(std::string_view class_name, const Report& report) {
  const Entry* found = nullptr;
  for (const Entry& entry : report.entries) {
    if (entry.row.class_name != class_name) continue;
    if (entry.source) return &entry;
    found = &entry;
  }
  return found;
}

Json Location(const SitePlace& place, const Report& report) {
  return sarif::Location(place, SourcePath(place.class_name, EntryIn(place.class_name, report)));
}

Json Related(const Leak& leak, const Verdict& verdict, const Report& report) {
  Json related = Json::array();
  const auto add = [&](const SitePlace& place, std::string_view text) {
    Json location = Location(place, report);
    location["id"] = related.size();
    location["message"] = Message(text);
    related.push_back(std::move(location));
  };
  if (leak.put_at) add(*leak.put_at, "Objects are put into the holder here.");
  for (size_t i = 1; i < leak.sites.size(); ++i) {
    add(leak.sites[i].place, verdict.other_sites[i - 1]);
  }
  return related;
}

Json Result(const Leak& leak, const Report& report) {
  // An alert needs a place. Where no line is known, the holder's class is the nearest.
  const SitePlace place =
      leak.place.value_or(SitePlace{leak.holder.substr(0, leak.holder.rfind('.'))});
  const Verdict verdict = VerdictOn(leak, report);
  std::vector<std::string> sentences = {verdict.headline, verdict.holder};
  if (!verdict.outlook.empty()) sentences.push_back(verdict.outlook);
  sentences.insert(sentences.end(), verdict.analysis.begin(), verdict.analysis.end());
  Json result = {{"ruleId", kRule},
                 {"level", "error"},
                 {"message", Message(absl::StrJoin(sentences, " "))},
                 {"locations", Json::array({Location(place, report)})},
                 {"relatedLocations", Related(leak, verdict, report)}};
  // Without the line, so that a leak stays the same alert when code above it moves.
  result["partialFingerprints"]["weftLeak/v1"] =
      absl::StrJoin({place.class_name, place.method, leak.type, leak.holder}, " ");
  if (!leak.stacks.empty()) {
    Json frames = Json::array();
    for (const SitePlace& frame : leak.stacks.front().frames) {
      frames.push_back({{"location", Location(frame, report)}});
    }
    result["stacks"].push_back({{"message", Message(verdict.stack_title)}, {"frames", frames}});
  }
  result["properties"] = {{"retainedBy", leak.path},
                          {"liveBytes", leak.live_bytes},
                          {"liveBytesError", leak.live_bytes_error},
                          {"estimatedBytesPerMinute", leak.bytes_per_minute}};
  return result;
}

void AddLeaks(const Report& report, sarif::Log& log) {
  log.Notify(report.judged ? "note" : "warning", OverallVerdict(report));
  for (const std::string& sentence : Excuses(report)) log.Notify("note", sentence);
  if (!report.judged) return;
  const size_t rule = log.AddRule(
      {{"id", kRule},
       {"shortDescription", Message("Objects accumulate, and stay strongly reachable.")}});
  for (const Leak& leak : report.leaks) {
    Json result = Result(leak, report);
    result["ruleIndex"] = rule;
    log.AddResult(std::move(result));
  }
}

}  // namespace

std::string SarifReport(const Report& report) {
  sarif::Log log;
  if (!HasOnlyGuards(report)) AddLeaks(report, log);
  AddViolations(report.findings, log);
  if (HasGuards(report)) log.Notify("note", GuardCoverage(report));
  for (const std::string& remark : Remarks(report)) log.Notify("note", remark);
  if (!report.skipped.empty()) {
    log.Notify("note", "Classes or methods skipped: " + Grouped(std::ssize(report.skipped)));
  }
  return log.Text();
}

}  // namespace weft
