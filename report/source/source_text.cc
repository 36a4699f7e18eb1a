#include "report/source/source_text.h"

#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "analysis/sources/attach_sources.h"
#include "base/status_macros.h"
#include "report/source/excerpts.h"
#include "report/source/source_lines.h"

namespace weft {
namespace {

// One site has an entry for each type that it made. An indirect row's site is its line.
using SiteKey =
    std::tuple<std::string_view, std::string_view, std::optional<int>, std::optional<int>>;
using EntriesBySite = std::map<SiteKey, std::vector<Entry*>>;

Site SiteOf(const std::vector<Entry*>& entries) {
  const Row* row = &entries.front()->row;
  for (const Entry* entry : entries) {
    if (entry->site) return *entry->site;
    // The outermost of a multi-array's types is the site's own.
    if (entry->row.type.size() > row->type.size()) row = &entry->row;
  }
  return {.method = row->method,
          .descriptor = row->descriptor,
          .bci = row->bci,
          .line = row->line,
          .kind = row->kind,
          .type = row->type};
}

}  // namespace

absl::Status AddSourceText(const std::vector<std::string>& roots, Report& report) {
  std::map<std::string_view, EntriesBySite> classes;
  for (Entry& entry : report.entries) {
    const Row& row = entry.row;
    classes[row.class_name][{row.method, row.descriptor, row.bci, row.line}].push_back(&entry);
  }
  Metadata metadata;
  for (const auto& [name, sites] : classes) {
    ClassSites& owner = metadata.classes.emplace_back(ClassSites{.name = std::string(name)});
    for (const auto& [key, entries] : sites) {
      owner.source_file = entries.front()->source_file;
      owner.sites.push_back(SiteOf(entries));
    }
  }

  WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> notes, AttachSources(roots, metadata));
  report.notes.insert(report.notes.end(), notes.begin(), notes.end());
  for (const ClassSites& owner : metadata.classes) {
    auto site = owner.sites.begin();
    for (const auto& [key, entries] : classes[owner.name]) {
      for (Entry* entry : entries) {
        if (!entry->source) entry->source = site->source;
      }
      ++site;
    }
  }
  WEFT_RETURN_IF_ERROR(AddExcerpts(roots, report));
  return AddSourceLines(roots, report.findings);
}

}  // namespace weft
