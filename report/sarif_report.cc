#include "report/sarif_report.h"

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "report/figures.h"
#include "report/phrases.h"
#include "report/verdict.h"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

constexpr char kRule[] = "leak";

// In SARIF's plain text, brackets make links and braces make placeholders.
Json Message(std::string_view text) {
  return {
      {"text", absl::StrReplaceAll(text, {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}})}};
}

std::string Uri(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const unsigned char byte : path) {
    if (absl::ascii_isalnum(byte) || std::string_view("/.-_~").find(byte) != std::string::npos) {
      uri += static_cast<char>(byte);
    } else {
      absl::StrAppendFormat(&uri, "%%%02X", byte);
    }
  }
  return uri;
}

Json Logical(const SitePlace& place) {
  return Json::array({{{"fullyQualifiedName", absl::StrCat(place.class_name, ".", place.method)},
                       {"kind", "function"}}});
}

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
  Json physical;
  physical["artifactLocation"]["uri"] =
      Uri(SourcePath(place.class_name, EntryIn(place.class_name, report)));
  if (place.line.value_or(0) > 0) physical["region"]["startLine"] = place.line.value_or(0);
  return {{"physicalLocation", physical}, {"logicalLocations", Logical(place)}};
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
  const Suspect& site = leak.sites.front();
  const Verdict verdict = VerdictOn(leak, report);
  std::vector<std::string> sentences = {verdict.headline, verdict.holder};
  sentences.insert(sentences.end(), verdict.analysis.begin(), verdict.analysis.end());
  Json result = {{"ruleId", kRule},
                 {"level", "error"},
                 {"message", Message(absl::StrJoin(sentences, " "))},
                 {"locations", Json::array({Location(site.place, report)})},
                 {"relatedLocations", Related(leak, verdict, report)}};
  // Without the line, so that a leak stays the same alert when code above it moves.
  result["partialFingerprints"]["weftLeak/v1"] =
      absl::StrJoin({site.place.class_name, site.place.method, site.type, leak.holder}, " ");
  if (!site.stacks.empty()) {
    Json frames = Json::array();
    for (const SitePlace& frame : site.stacks.front().frames) {
      frames.push_back({{"location", Location(frame, report)}});
    }
    result["stacks"].push_back({{"message", Message(verdict.stack_title)}, {"frames", frames}});
  }
  result["properties"] = {{"retainedBy", site.path},
                          {"liveBytes", leak.live_bytes},
                          {"liveBytesError", leak.live_bytes_error},
                          {"estimatedBytesPerMinute", leak.bytes_per_minute}};
  return result;
}

Json Invocation(const Report& report) {
  Json notifications = Json::array();
  const auto notify = [&](const char* level, std::string_view text) {
    notifications.push_back({{"level", level}, {"message", Message(text)}});
  };
  notify(report.judged ? "note" : "warning", OverallVerdict(report));
  for (const std::string& remark : Remarks(report)) notify("note", remark);
  if (!report.skipped.empty()) {
    notify("note", "Classes or methods skipped: " + Grouped(std::ssize(report.skipped)));
  }
  return {{"executionSuccessful", true}, {"toolExecutionNotifications", notifications}};
}

}  // namespace

std::string SarifReport(const Report& report) {
  Json run;
  run["tool"]["driver"]["name"] = "Weft";
  run["tool"]["driver"]["rules"].push_back(
      {{"id", kRule},
       {"shortDescription", Message("Objects accumulate, and stay strongly reachable.")}});
  run["invocations"].push_back(Invocation(report));
  if (report.judged) run["results"] = Json::array();
  for (const Leak& leak : report.leaks) run["results"].push_back(Result(leak, report));
  const Json log = {{"version", "2.1.0"}, {"runs", Json::array({run})}};
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace weft
