#ifndef WEFT_REPORT_FINDINGS_H_
#define WEFT_REPORT_FINDINGS_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/site.h"
#include "capture/guard_results.h"

namespace weft {

// What the renderers of violations are given, by a run or by a static check alike.
struct Findings {
  // Null if there is none of that name.
  const RuleSummary* Rule(std::string_view name) const;
  // The file that was found in the sources, or else its path within a source root.
  std::string FileOf(const std::string& class_name) const;
  // The whole line; empty if it is not known.
  std::string_view TextAt(const SitePlace& place) const;

  std::vector<RuleSummary> rules;     // Empty if nothing was guarded or checked.
  std::vector<Violation> violations;  // They are shown in this order.

  // The rest is optional. Each is keyed by a binary class name.
  std::map<std::string, std::string> source_files;  // `SourceFile` attributes.
  std::map<std::string, std::map<int, SourceSpan>> lines;

  // What the class of a violation was read from, which tells namesakes in two modules apart.
  std::map<SitePlace, std::string> origins;
};

// Adds one JVM's rules and violations. Counts add up, and the earlier JVM's stack is kept. The
// certain come first, and then the most frequent.
void AddRunFindings(const GuardResults& run, Findings& findings);

// Adds a static check's to those of the runs. One with the rule and place of a run's violation
// makes that `kBoth` and gives it its path. The rest follow in their order, the certain first.
void AddStaticFindings(const std::vector<RuleSummary>& rules,
                       const std::vector<Violation>& violations, Findings& findings);

}  // namespace weft

#endif  // WEFT_REPORT_FINDINGS_H_
