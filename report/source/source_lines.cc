#include "report/source/source_lines.h"

#include <map>
#include <set>

#include "analysis/sources/attach_sources.h"
#include "base/status_macros.h"

namespace weft {

absl::Status AddSourceLines(const std::vector<std::string>& roots, Findings& findings) {
  std::map<std::string, std::set<int>> wanted;
  const auto want = [&](const SitePlace& place) {
    if (place.line) wanted[place.class_name].insert(*place.line);
  };
  for (const Violation& violation : findings.violations) {
    want(violation.place);
    if (violation.set_by) want(violation.set_by->place);
    for (const SitePlace& frame : violation.stack) want(frame);
    for (const ViolationStep& step : violation.path) want(step.place);
  }
  if (wanted.empty()) return absl::OkStatus();

  Metadata metadata;
  for (const auto& [name, lines] : wanted) {
    ClassSites& owner = metadata.classes.emplace_back(
        ClassSites{.name = name, .source_file = findings.source_files[name]});
    for (const int line : lines) owner.sites.push_back({.line = line});
  }
  WEFT_RETURN_IF_ERROR(AttachWholeLines(roots, metadata));
  for (const ClassSites& owner : metadata.classes) {
    for (const Site& site : owner.sites) {
      if (site.line && site.source) findings.lines[owner.name][*site.line] = *site.source;
    }
  }
  return absl::OkStatus();
}

}  // namespace weft
