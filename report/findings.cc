#include "report/findings.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "analysis/places.h"

namespace weft {
namespace {

void AddRules(const std::vector<RuleSummary>& rules, Findings& findings) {
  for (const RuleSummary& rule : rules) {
    if (findings.Rule(rule.name) == nullptr) findings.rules.push_back(rule);
  }
}

auto Identity(const Violation& violation) {
  return std::tie(violation.rule, violation.place, violation.message);
}

auto Urgency(const Violation& violation) {
  return std::tuple(!violation.certain, violation.place.class_name.empty(), -violation.count,
                    Identity(violation));
}

}  // namespace

const RuleSummary* Findings::Rule(std::string_view name) const {
  const auto rule = std::ranges::find(rules, name, &RuleSummary::name);
  return rule == rules.end() ? nullptr : &*rule;
}

std::string Findings::FileOf(const std::string& class_name) const {
  if (const auto found = lines.find(class_name); found != lines.end() && !found->second.empty()) {
    return found->second.begin()->second.file;
  }
  const auto named = source_files.find(class_name);
  return PathInSourceRoot(class_name, named == source_files.end() ? "" : named->second);
}

std::string_view Findings::TextAt(const SitePlace& place) const {
  const auto owner = lines.find(place.class_name);
  if (owner == lines.end() || !place.line) return "";
  const auto line = owner->second.find(*place.line);
  return line == owner->second.end() ? std::string_view() : line->second.text;
}

void AddRunFindings(const GuardResults& run, Findings& findings) {
  AddRules(run.rules, findings);
  std::vector<Violation> all = std::exchange(findings.violations, {});
  all.insert(all.end(), run.violations.begin(), run.violations.end());
  std::ranges::stable_sort(all, {}, Identity);
  for (Violation& violation : all) {
    if (findings.violations.empty() ||
        Identity(findings.violations.back()) != Identity(violation)) {
      findings.violations.push_back(std::move(violation));
      continue;
    }
    Violation& sum = findings.violations.back();
    sum.count += violation.count;
    sum.certain |= violation.certain;
  }
  std::ranges::sort(findings.violations, {}, Urgency);
}

void AddStaticFindings(const std::vector<RuleSummary>& rules,
                       const std::vector<Violation>& violations, Findings& findings) {
  AddRules(rules, findings);
  std::multimap<std::pair<std::string, SitePlace>, size_t> ran;
  for (size_t i = 0; i < findings.violations.size(); ++i) {
    const Violation& seen = findings.violations[i];
    if (!seen.place.class_name.empty()) ran.emplace(std::pair(seen.rule, seen.place), i);
  }
  for (const Violation& finding : violations) {
    const auto [first, last] = ran.equal_range({finding.rule, finding.place});
    if (first == last) findings.violations.emplace_back(finding).found = Violation::Found::kStatic;
    for (auto match = first; match != last; ++match) {
      Violation& seen = findings.violations[match->second];
      seen.found = Violation::Found::kBoth;
      seen.certain |= finding.certain;
      if (seen.path.empty() || seen.message == finding.message) seen.path = finding.path;
    }
  }
  std::ranges::stable_sort(findings.violations, std::greater(), &Violation::certain);
}

}  // namespace weft
