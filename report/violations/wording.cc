#include "report/violations/wording.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "report/words/figures.h"

namespace weft {
namespace {

std::string Headline(const Violation& violation) {
  const bool placed = !violation.place.class_name.empty();
  return absl::StrCat(placed ? PlaceName(violation.place) : "Code at an unknown place",
                      violation.certain ? " breaks " : " may break ", violation.rule, ": ",
                      violation.message);
}

std::string HowFound(const Violation& violation) {
  if (!Happened(violation)) return "Found by static analysis.";
  return absl::StrCat(
      "Seen ", violation.count == 1 ? "once" : Counted(violation.count, "time"), " at run time",
      violation.found == Violation::Found::kBoth ? ", and found by static analysis." : ".");
}

std::vector<std::string> Advice(const RuleSummary& rule) {
  std::vector<std::string> advice;
  if (!rule.reason.empty()) advice.push_back("Why: " + rule.reason);
  if (!rule.fix.empty()) advice.push_back("Fix: " + rule.fix);
  if (!rule.origin.empty()) advice.push_back("Rule: " + rule.origin);
  return advice;
}

ViolationText Describe(const Violation& violation, const Findings& findings) {
  ViolationText text{.headline = Headline(violation),
                     .source = std::string(findings.TextAt(violation.place)),
                     .evidence = {HowFound(violation)}};
  if (violation.set_by) {
    text.evidence.push_back(absl::StrCat("Earlier, at ", PlaceName(violation.set_by->place), ", ",
                                         violation.set_by->text, "."));
  }
  for (const ViolationStep& step : violation.path) {
    text.path.push_back(absl::StrCat(PlaceName(step.place), ": ", step.text));
  }
  for (const SitePlace& frame : violation.stack) text.stack.push_back(FrameName(frame));
  return text;
}

}  // namespace

std::vector<ViolationText> DescribeViolations(const Findings& findings, size_t limit) {
  std::vector<ViolationText> texts;
  std::set<const RuleSummary*> explained = {nullptr};
  for (const Violation& violation : findings.violations) {
    if (texts.size() == limit) break;
    ViolationText& text = texts.emplace_back(Describe(violation, findings));
    const RuleSummary* rule = findings.Rule(violation.rule);
    if (explained.insert(rule).second) text.advice = Advice(*rule);
  }
  return texts;
}

std::string ViolationsVerdict(const Findings& findings) {
  const std::vector<Violation>& violations = findings.violations;
  if (violations.empty()) return "No violation found.";
  std::set<std::string_view> broken;
  for (const Violation& violation : violations) broken.insert(violation.rule);
  const int64_t possible = std::ranges::count(violations, false, &Violation::certain);
  return absl::StrCat(Counted(std::ssize(violations), "violation"),
                      broken.size() > 1 ? " of " + Counted(std::ssize(broken), "rule") : "",
                      " found",
                      possible == 0 ? "."
                                    : absl::StrCat(": ", Grouped(std::ssize(violations) - possible),
                                                   " certain, ", Grouped(possible), " possible."));
}

std::string_view Name(Violation::Found found) {
  constexpr std::string_view kNames[] = {"runtime", "static", "both"};
  return kNames[static_cast<size_t>(found)];
}

}  // namespace weft
