#include "report/violations/violations_sarif.h"

#include <map>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/sarif_log.h"
#include "report/violations/wording.h"

namespace weft {
namespace {

using sarif::Json;
using sarif::Message;

Json Rule(const RuleSummary& rule) {
  Json json = {{"id", rule.name}, {"shortDescription", Message("Breaks the rule " + rule.name)}};
  if (!rule.reason.empty()) json["fullDescription"] = Message(rule.reason);
  if (!rule.fix.empty()) json["help"] = Message(rule.fix);
  json["properties"]["origin"] = rule.origin;
  return json;
}

Json Location(const SitePlace& place, const Findings& findings) {
  Json location = sarif::Location(place, findings.FileOf(place.class_name));
  if (const std::string_view text = findings.TextAt(place); !text.empty()) {
    location["physicalLocation"]["region"]["snippet"]["text"] = text;
  }
  return location;
}

Json Step(const ViolationStep& step, const Findings& findings) {
  Json location = Location(step.place, findings);
  location["message"] = Message(step.text);
  return location;
}

// A flow ends at the offending call.
Json CodeFlow(const Violation& violation, const Findings& findings) {
  std::vector<ViolationStep> steps = violation.path;
  if (steps.back().place != violation.place) steps.push_back({violation.place, violation.message});
  Json thread;
  for (const ViolationStep& step : steps) {
    thread["locations"].push_back({{"location", Step(step, findings)}});
  }
  return {{"threadFlows", Json::array({thread})}};
}

Json Result(const Violation& violation, const Findings& findings) {
  const SitePlace& place = violation.place;
  Json result = {{"ruleId", violation.rule},
                 {"level", violation.certain ? "error" : "warning"},
                 {"message", Message(violation.message)}};
  if (!place.class_name.empty()) result["locations"].push_back(Location(place, findings));
  if (violation.set_by) result["relatedLocations"].push_back(Step(*violation.set_by, findings));
  if (Happened(violation) && violation.count > 0) result["occurrenceCount"] = violation.count;
  if (!violation.path.empty()) result["codeFlows"].push_back(CodeFlow(violation, findings));
  if (!violation.stack.empty()) {
    Json stack = {{"message", Message(kFirstStackTitle)}};
    for (const SitePlace& frame : violation.stack) {
      stack["frames"].push_back({{"location", Location(frame, findings)}});
    }
    result["stacks"].push_back(std::move(stack));
  }
  result["properties"] = {{"found", Name(violation.found)}, {"certainty", Certainty(violation)}};
  return result;
}

}  // namespace

void AddViolations(const Findings& findings, sarif::Log& log) {
  std::map<std::string_view, size_t> indices;
  const auto index_of = [&](const std::string& name) {
    const auto [entry, added] = indices.try_emplace(name);
    const RuleSummary* rule = added ? findings.Rule(name) : nullptr;
    if (added) entry->second = log.AddRule(Rule(rule == nullptr ? RuleSummary{name} : *rule));
    return entry->second;
  };
  for (const RuleSummary& rule : findings.rules) index_of(rule.name);
  std::map<std::string, int> alike;
  for (const Violation& violation : findings.violations) {
    Json result = Result(violation, findings);
    result["ruleIndex"] = index_of(violation.rule);
    // Without the line, so that it stays the same alert when code above it moves.
    const std::string key =
        absl::StrJoin({violation.place.class_name, violation.place.method, violation.message}, " ");
    result["partialFingerprints"]["weftViolation/v1"] =
        absl::StrCat(key, " ", ++alike[violation.rule + key]);
    log.AddResult(std::move(result));
  }
}

std::string ViolationsSarif(const Findings& findings, const std::vector<std::string>& notes) {
  sarif::Log log;
  AddViolations(findings, log);
  for (const std::string& note : notes) log.Notify("note", note);
  return log.Text();
}

}  // namespace weft
