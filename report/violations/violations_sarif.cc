#include "report/violations/violations_sarif.h"

#include <map>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/sarif/sarif_log.h"
#include "report/violations/wording.h"

namespace weft {
namespace {

using sarif::Message;

size_t AddRule(const RuleSummary& rule, sarif::Log& log) {
  const std::string summary = "Breaks the rule " + rule.name;
  const std::string description = rule.reason.empty() ? summary + "." : rule.reason;
  const std::string help = absl::StrCat(description, rule.fix.empty() ? "" : "\n\nFix: ", rule.fix,
                                        rule.origin.empty() ? "" : "\n\nRule: ", rule.origin);
  return log.AddRule(rule.name, summary, description, help, rule.origin);
}

// One violation as a result.
class ResultWriter {
 public:
  ResultWriter(const Violation& violation, const Findings& findings, sarif::Log& log)
      : violation_(violation), findings_(findings), log_(log) {}

  void Add(size_t rule) {
    const SitePlace& place = violation_.place;
    std::vector<sarif::Spot> spots = {SpotOf(place)};
    for (const SitePlace& frame : violation_.stack) spots.push_back(SpotOf(frame));
    for (const ViolationStep& step : violation_.path) spots.push_back(SpotOf(step.place));
    if (violation_.set_by) spots.push_back(SpotOf(violation_.set_by->place));
    log_.AddResult(rule, Result(), spots,
                   absl::StrJoin({place.class_name, place.method, violation_.message}, " "));
  }

 private:
  sarif::Spot SpotOf(const SitePlace& place) const {
    const auto origin = findings_.origins.find(violation_.place);
    return {place, findings_.FileOf(place.class_name),
            origin == findings_.origins.end() ? "" : origin->second,
            std::string(findings_.TextAt(place))};
  }

  sarif::Json Step(const ViolationStep& step) {
    sarif::Json location = log_.Location(SpotOf(step.place));
    location["message"] = Message(step.text);
    return location;
  }

  // A flow ends at the offending call.
  sarif::Json CodeFlow() {
    std::vector<ViolationStep> steps = violation_.path;
    if (steps.back().place != violation_.place)
      steps.push_back({violation_.place, violation_.message});
    sarif::Json thread;
    for (const ViolationStep& step : steps)
      thread["locations"].push_back({{"location", Step(step)}});
    return {{"threadFlows", sarif::Json::array({thread})}};
  }

  sarif::Json Result() {
    sarif::Json result = {{"level", violation_.certain ? "error" : "warning"},
                          {"message", Message(violation_.message)}};
    if (violation_.set_by) result["relatedLocations"].push_back(Step(*violation_.set_by));
    if (Happened(violation_) && violation_.count > 0) result["occurrenceCount"] = violation_.count;
    if (!violation_.path.empty()) result["codeFlows"].push_back(CodeFlow());
    if (!violation_.stack.empty()) {
      sarif::Json stack = {{"message", Message(kFirstStackTitle)}};
      for (const SitePlace& frame : violation_.stack) {
        stack["frames"].push_back({{"location", log_.Location(SpotOf(frame))}});
      }
      result["stacks"].push_back(std::move(stack));
    }
    result["properties"] = {{"found", Name(violation_.found)},
                            {"certainty", Certainty(violation_)}};
    return result;
  }

  const Violation& violation_;
  const Findings& findings_;
  sarif::Log& log_;
};

}  // namespace

void AddViolations(const Findings& findings, sarif::Log& log) {
  std::map<std::string_view, size_t> indices;
  const auto index_of = [&](const std::string& name) {
    const auto [entry, added] = indices.try_emplace(name);
    const RuleSummary* rule = added ? findings.Rule(name) : nullptr;
    if (added) entry->second = AddRule(rule == nullptr ? RuleSummary{name} : *rule, log);
    return entry->second;
  };
  for (const RuleSummary& rule : findings.rules) index_of(rule.name);
  for (const Violation& violation : findings.violations) {
    ResultWriter(violation, findings, log).Add(index_of(violation.rule));
  }
}

std::string ViolationsSarif(const Findings& findings, const std::vector<std::string>& gaps,
                            const std::vector<std::string>& notes, const std::string& folder) {
  sarif::Log log(folder);
  AddViolations(findings, log);
  for (const std::string& gap : gaps) log.AddGap(gap);
  for (const std::string& note : notes) log.Notify("note", note);
  return log.Text();
}

}  // namespace weft
