#include "report/violations/violations_json.h"

#include <optional>
#include <string_view>
#include <utility>

#include "report/violations/wording.h"

namespace weft {
namespace {

std::optional<std::string_view> NonEmpty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void WritePlace(const SitePlace& place, JsonWriter& json) {
  json.Key("class").Value(NonEmpty(place.class_name));
  json.Key("method").Value(NonEmpty(place.method));
  json.Key("line").Value(place.line);
}

void WriteStep(const ViolationStep& step, JsonWriter& json) {
  WritePlace(step.place, json);
  json.Key("text").Value(step.text);
}

void WriteViolation(const Violation& violation, const Findings& findings, JsonWriter& json) {
  json.Key("rule").Value(violation.rule);
  WritePlace(violation.place, json);
  json.Key("message").Value(violation.message);
  json.Key("found").Value(Name(violation.found));
  json.Key("certainty").Value(Certainty(violation));
  if (Happened(violation)) json.Key("count").Value(violation.count);
  json.Key("source").Value(NonEmpty(findings.TextAt(violation.place)));
  json.Key("set_by");
  if (violation.set_by) {
    json.Open('{');
    WriteStep(*violation.set_by, json);
    json.Close('}');
  } else {
    json.Null();
  }
  WriteList("stack", violation.stack, json, [&](const auto& frame) { WritePlace(frame, json); });
  WriteList("path", violation.path, json, [&](const auto& step) { WriteStep(step, json); });
}

}  // namespace

void WriteViolations(const Findings& findings, JsonWriter& json) {
  WriteList("violations", findings.violations, json,
            [&](const Violation& violation) { WriteViolation(violation, findings, json); });
}

void WriteRules(const Findings& findings, JsonWriter& json) {
  WriteList("rules", findings.rules, json, [&](const RuleSummary& rule) {
    json.Key("name").Value(rule.name);
    json.Key("origin").Value(rule.origin);
    json.Key("reason").Value(NonEmpty(rule.reason));
    json.Key("fix").Value(NonEmpty(rule.fix));
  });
}

std::string ViolationsJson(const Findings& findings, const std::vector<Skipped>& skipped,
                           const std::vector<std::string>& notes) {
  JsonWriter json;
  json.Open('{');
  json.Key("format").Value("weft-check");
  json.Key("version").Value(1);
  WriteViolations(findings, json);
  WriteRules(findings, json);
  WriteList("skipped", skipped, json, [&](const Skipped& part) {
    json.Key("class").Value(part.class_name);
    json.Key("method").Value(part.method);
    json.Key("reason").Value(part.reason);
  });
  json.BreakLine();
  json.Key("notes").Value(notes);
  json.Close('}');
  return std::move(json).Finish();
}

}  // namespace weft
