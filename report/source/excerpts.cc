#include "report/source/excerpts.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "analysis/sources/attach_sources.h"
#include "base/status_macros.h"

namespace weft {
namespace {

constexpr int kLinesAround = 3;
constexpr size_t kSitesWithExcerpts = 200;

std::map<std::string, std::set<int>> LinesToQuote(const Report& report) {
  std::map<std::string, std::set<int>> wanted;
  const auto want = [&](const SitePlace& place) {
    constexpr int kLastLine = 65'535;  // Of a class file.
    if (!place.line || *place.line < 1 || *place.line > kLastLine) return;
    for (int line = std::max(*place.line - kLinesAround, 1); line <= *place.line + kLinesAround;
         ++line)
      wanted[place.class_name].insert(line);
  };
  for (const Leak& leak : report.leaks) {
    if (leak.place) want(*leak.place);
    if (leak.put_at) want(*leak.put_at);
    if (!leak.added_at.empty()) want(leak.added_at.front().place);
  }
  for (const Holder& holder : report.holders) {
    if (!holder.added_at.empty()) want(holder.added_at.front().place);
  }
  for (const Violation& violation : report.findings.violations) want(violation.place);
  for (const Entry& entry :
       std::span(report.entries).first(std::min(kSitesWithExcerpts, report.entries.size())))
    want({entry.row.class_name, entry.row.method, entry.row.line});
  return wanted;
}

}  // namespace

absl::Status AddExcerpts(const std::vector<std::string>& roots, Report& report) {
  std::map<std::string, std::string> files = report.findings.source_files;
  for (const Entry& entry : report.entries) {
    if (!entry.source_file.empty()) files[entry.row.class_name] = entry.source_file;
  }
  Metadata metadata;
  for (const auto& [name, lines] : LinesToQuote(report)) {
    ClassSites& owner =
        metadata.classes.emplace_back(ClassSites{.name = name, .source_file = files[name]});
    for (const int line : lines) owner.sites.push_back({.line = line});
  }
  if (metadata.classes.empty()) return absl::OkStatus();
  WEFT_RETURN_IF_ERROR(AttachWholeLines(roots, metadata));
  for (const ClassSites& owner : metadata.classes) {
    for (const Site& site : owner.sites) {
      if (site.source) report.findings.lines[owner.name][*site.line] = *site.source;
    }
  }
  return absl::OkStatus();
}

}  // namespace weft
