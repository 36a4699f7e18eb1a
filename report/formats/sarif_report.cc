#include "report/formats/sarif_report.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/dumps/dump_words.h"
#include "report/sarif/sarif_log.h"
#include "report/violations/violations_sarif.h"
#include "report/words/figures.h"
#include "report/words/holder_facts.h"
#include "report/words/phrases.h"
#include "report/words/verdict.h"

namespace weft {
namespace {

using sarif::Message;

constexpr char kLeakSummary[] = "Objects or resources accumulate, and are never released.";
constexpr char kLeakDescription[] =
    "A structure, or what one line acquires off the heap, kept growing while the program ran, "
    "toward no bound that its code states. In time the heap is full, or another limit is reached.";
constexpr char kLeakHelp[] =
    "The result is on the line that feeds the leak, and names any field that holds it. Remove each "
    "entry once it is no longer needed, give the structure a bound, or hold its keys weakly. "
    "Close, "
    "release or shut down what is off the heap, on every path. "
    "If the growth is meant, name the holder and the reason in an accept table of a spec.";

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

sarif::Spot SpotOf(const SitePlace& place, const Report& report) {
  return {place, SourcePath(place.class_name, EntryIn(place.class_name, report))};
}

// The holder's class serves where no line does.
void AddSpotOfField(const std::string& holder, const Report& report,
                    std::vector<sarif::Spot>& spots) {
  if (!absl::StrContains(holder, ' '))
    spots.push_back(SpotOf({holder.substr(0, holder.rfind('.'))}, report));
}

// Where its alert may be, the best first.
std::vector<sarif::Spot> SpotsOf(const Leak& leak, const Report& report) {
  std::vector<sarif::Spot> spots;
  if (leak.place) spots.push_back(SpotOf(*leak.place, report));
  if (leak.put_at) spots.push_back(SpotOf(*leak.put_at, report));
  for (const CallStack& stack : leak.stacks) {
    for (const SitePlace& frame : stack.frames) spots.push_back(SpotOf(frame, report));
  }
  AddSpotOfField(leak.holder, report, spots);
  return spots;
}

sarif::Json Related(const Leak& leak, const Verdict& verdict, const Report& report,
                    sarif::Log& log) {
  sarif::Json related = sarif::Json::array();
  const auto add = [&](const SitePlace& place, std::string_view text) {
    related.push_back(log.Location(SpotOf(place, report)));
    related.back()["message"] = Message(text);
  };
  if (leak.put_at) add(*leak.put_at, "Objects are put into the holder here.");
  for (size_t i = 1; i < leak.sites.size(); ++i) {
    add(leak.sites[i].place, verdict.other_sites[i - 1]);
  }
  return related;
}

sarif::Json Result(const Leak& leak, const Report& report, sarif::Log& log) {
  const Verdict verdict = VerdictOn(leak, report);
  std::vector<std::string> sentences = {verdict.headline, verdict.holder};
  if (!verdict.outlook.empty()) sentences.push_back(verdict.outlook);
  sentences.insert(sentences.end(), verdict.analysis.begin(), verdict.analysis.end());
  sarif::Json result = {{"level", "error"},
                        {"message", Message(absl::StrJoin(sentences, " "))},
                        {"relatedLocations", Related(leak, verdict, report, log)}};
  if (!leak.stacks.empty()) {
    sarif::Json frames = sarif::Json::array();
    for (const SitePlace& frame : leak.stacks.front().frames) {
      frames.push_back({{"location", log.Location(SpotOf(frame, report))}});
    }
    result["stacks"].push_back({{"message", Message(verdict.stack_title)}, {"frames", frames}});
  }
  result["properties"] = {{"resource", Name(leak.resource)},
                          {"retainedBy", leak.path},
                          {"liveBytes", leak.live_bytes},
                          {"liveBytesError", leak.live_bytes_error},
                          {"estimatedBytesPerMinute", leak.bytes_per_minute}};
  return result;
}

void AddLeaks(const Report& report, sarif::Log& log) {
  log.Notify("note", OverallVerdict(report));
  for (const std::string& spot : report.leak_blind_spots) log.AddGap(spot);
  for (const std::string& sentence : Excuses(report)) log.Notify("note", sentence);
  const size_t rule = log.AddRule("leak", kLeakSummary, kLeakDescription, kLeakHelp);
  for (const Leak& leak : report.leaks) {
    const SitePlace place = leak.place.value_or(SitePlace());
    log.AddResult(rule, Result(leak, report, log), SpotsOf(leak, report),
                  absl::StrJoin({place.class_name, place.method, leak.type, leak.holder}, " "));
  }
}

// They are not faults, so their level is the lowest.
void AddHolders(const Report& report, sarif::Log& log) {
  const auto add = [&](size_t rule, const Card& card, const std::string& holder, int64_t bytes,
                       std::vector<sarif::Spot> spots) {
    AddSpotOfField(holder, report, spots);
    log.AddResult(
        rule,
        {{"level", "note"},
         {"message", Message(absl::StrCat(card.headline, " ", absl::StrJoin(card.sentences, " ")))},
         {"properties", {{"retainedBy", card.path}, {"retainedBytes", bytes}}}},
        spots, holder);
  };
  const size_t large = log.AddRule(
      "holder", "A structure holds much of the heap.",
      "In a heap dump, this structure is among the few that explain the memory in use.",
      "It need not be a leak. Give weft report a later dump too, to see whether it grows.");
  for (const Holder& holder : report.holders) {
    std::vector<sarif::Spot> spots;
    for (const AddingLine& line : AddedAt(holder)) spots.push_back(SpotOf(line.place, report));
    add(large, CardOf(holder, report), holder.holder, holder.retained_bytes, std::move(spots));
  }
  const size_t stray =
      log.AddRule("stray-class-loader", "Only a stray reference keeps a class loader.",
                  "Nothing owns the loader, and yet its classes cannot be unloaded.",
                  "Clear the reference that the result names when the loader's code is stopped.");
  for (const StrayLoaders& loaders : report.dumps->stray_loaders)
    add(stray, CardOf(loaders), loaders.holder, loaders.retained_bytes, {});
}

}  // namespace

std::string SarifReport(const Report& report, const std::string& folder) {
  sarif::Log log(folder);
  if (!HasOnlyGuards(report)) AddLeaks(report, log);
  if (report.dumps) AddHolders(report, log);
  AddViolations(report.findings, log);
  if (HasGuards(report)) log.Notify("note", GuardCoverage(report));
  for (const std::string& spot : report.violation_blind_spots) {
    const bool told =
        !HasOnlyGuards(report) && std::ranges::count(report.leak_blind_spots, spot) > 0;
    if (report.rules_run > 0 && !told) log.AddGap(spot);
  }
  for (const std::string& remark : Remarks(report)) log.Notify("note", remark);
  if (!report.skipped.empty()) {
    log.Notify("warning", "Classes or methods skipped: " + Grouped(std::ssize(report.skipped)));
  }
  return log.Text();
}

}  // namespace weft
