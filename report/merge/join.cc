#include "report/merge/join.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "report/merge/holder_lines.h"
#include "report/words/figures.h"
#include "specs/glob.h"

namespace weft {
namespace {

// At the other kinds of site, objects may be of a subtype or, in a multi-array, an element type.
bool FixesType(SiteKind kind) { return kind == SiteKind::kNew || kind == SiteKind::kArray; }

// Lines aside.
bool IsSameInstruction(const Site& site, const Row& row) {
  if (site.kind != row.kind || (FixesType(row.kind) && site.type != row.type)) return false;
  return !site.bci ||
         (site.bci == row.bci && site.method == row.method && site.descriptor == row.descriptor);
}

// One side may have Kotlin's made-up numbers for inlined code: an older file, or a capture taken by
// attaching. Those numbers lie past every real line, which tells them from an edit.
bool DiffersOnlyInInlinedCode(const ClassSites& version, const std::vector<Entry*>& entries) {
  if (!version.source_file.ends_with(".kt") && !version.source_file.ends_with(".kts")) return false;
  int last_real = 0;
  int first_made_up = std::numeric_limits<int>::max();
  for (const Entry* entry : entries) {
    for (const Site& site : version.sites) {
      if (site.bci != entry->row.bci || !IsSameInstruction(site, entry->row)) continue;
      const auto [low, high] = std::minmax({site.line.value_or(0), entry->row.line.value_or(0)});
      last_real = std::max(last_real, low);
      if (low != high) first_made_up = std::min(first_made_up, high);
    }
  }
  return first_made_up > last_real;
}

bool Describes(const Site& site, const Row& row, bool any_line) {
  return (site.line == row.line || (any_line && site.bci)) && IsSameInstruction(site, row);
}

// Where the class itself cannot be compared, the test is that each `new` that ran is where the
// metadata has it. Other kinds depend on the wrapper tables, and sources alone lack what the
// compiler adds.
bool Agrees(const ClassSites& version, const std::vector<Entry*>& entries) {
  const bool any_line = DiffersOnlyInInlinedCode(version, entries);
  return version.hash.empty() || std::all_of(entries.begin(), entries.end(), [&](const Entry* ran) {
           return !FixesType(ran->row.kind) ||
                  std::any_of(version.sites.begin(), version.sites.end(), [&](const Site& site) {
                    return Describes(site, ran->row, any_line);
                  });
         });
}

// Returns the sites that no entry came from.
std::vector<const Site*> Attach(const ClassSites& version, const std::vector<Entry*>& entries) {
  const bool any_line = DiffersOnlyInInlinedCode(version, entries);
  std::set<const Site*> ran;
  for (Entry* entry : entries) {
    entry->source_file = version.source_file;
    std::vector<const Site*> candidates;
    for (const Site& site : version.sites) {
      if (Describes(site, entry->row, any_line)) candidates.push_back(&site);
    }
    ran.insert(candidates.begin(), candidates.end());
    if (candidates.size() != 1) continue;  // Without offsets, twins on a line cannot be told apart.
    entry->site = *candidates.front();
    entry->source = candidates.front()->source;
  }
  std::vector<const Site*> idle;
  for (const Site& site : version.sites) {
    if (!ran.contains(&site)) idle.push_back(&site);
  }
  return idle;
}

// Whether some JVM would have woven the class. Source roots cannot be checked after the run.
bool InScope(const Report& report, std::string_view class_name) {
  return !class_name.starts_with("java.") &&
         std::any_of(report.jvms.begin(), report.jvms.end(), [&](const Capture& jvm) {
           return jvm.track != Track::kOff && jvm.source_roots.empty() &&
                  GlobsAdmit(jvm.include, jvm.exclude, class_name);
         });
}

Entry IdleEntry(const ClassSites& owner, const Site& site, bool followed) {
  return {.row = {.class_name = owner.name,
                  .method = site.method,
                  .descriptor = site.descriptor,
                  .bci = site.bci,
                  .line = site.line,
                  .kind = site.kind,
                  .type = site.type},
          .followed = followed,
          .site = site,
          .source_file = owner.source_file,
          .source = site.source};
}

// Code that the analyser skipped may do anything to any field.
std::vector<FieldUse> UsesOf(const std::string& field, const Metadata& metadata) {
  std::vector<FieldUse> uses;
  std::ranges::copy_if(metadata.field_uses, std::back_inserter(uses),
                       [&](const FieldUse& use) { return use.field == field; });
  if (uses.empty()) return uses;
  for (const Skipped& part : metadata.skipped) {
    uses.push_back({.field = field, .class_name = part.class_name, .method = part.method});
  }
  return uses;
}

// `uses` comes with the adds that the agent found, whose classes the metadata may lack.
HolderLines JoinHolder(const HeldStructure& held, const Metadata& metadata,
                       std::vector<FieldUse>& uses) {
  std::ranges::move(UsesOf(held.holder, metadata), std::back_inserter(uses));
  HolderLines lines = FindHolderLines(held, uses, metadata);
  for (const SitePlace& place : lines.removed_at)
    uses.push_back(
        {held.holder, FieldUseKind::kRemove, place.class_name, place.line, place.method});
  std::ranges::sort(uses);
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
  return lines;
}

void JoinHolders(const Metadata& metadata, Report& report) {
  for (Leak& leak : report.leaks) {
    if (leak.resource != Resource::kHeap && !leak.counted) continue;
    HolderLines lines = JoinHolder({leak.holder, leak.path, leak.entries, leak.structure}, metadata,
                                   leak.holder_uses);
    if (!leak.place && !lines.added_at.empty() && !lines.tied)
      leak.place = lines.added_at.front().place;
    leak.added_at = std::move(lines.added_at);
  }
  for (Holder& holder : report.holders) {
    holder.added_at = JoinHolder({holder.holder, holder.path, holder.entries, holder.structure},
                                 metadata, holder.uses)
                          .added_at;
  }
}

void NoteStale(int64_t classes, std::string_view first, Report& report) {
  report.notes.push_back(absl::StrCat("The metadata differs from the program in ",
                                      Counted(classes, "class"), ", such as ", first,
                                      ", and is not applied there. Run weft sites again."));
}

// A class that the process has not loaded has added nothing. That it could remove is still of note.
Metadata WithoutUnloadedAdders(Metadata metadata, const std::vector<std::string>& loaded) {
  const auto is_unloaded = [&](const std::string& name) {
    return !std::ranges::binary_search(loaded, name);
  };
  std::erase_if(metadata.classes, [&](const ClassSites& each) { return is_unloaded(each.name); });
  std::erase_if(metadata.field_uses, [&](const FieldUse& use) {
    return use.kind == FieldUseKind::kAdd && is_unloaded(use.class_name);
  });
  std::erase_if(metadata.field_calls, [&](const FieldCall& call) {
    return call.kind != FieldCallKind::kRemove && is_unloaded(call.place.class_name);
  });
  return metadata;
}

}  // namespace

void JoinMetadata(const Metadata& metadata, Report& report, const std::set<std::string>& changed) {
  if (report.dumps) {
    report.has_metadata = true;
    if (!changed.empty()) return NoteStale(std::ssize(changed), *changed.begin(), report);
    return JoinHolders(WithoutUnloadedAdders(metadata, report.dumps->loaded_classes), report);
  }
  std::map<std::string_view, std::vector<Entry*>> entries_of;
  for (Entry& entry : report.entries) entries_of[entry.row.class_name].push_back(&entry);
  std::map<std::string_view, std::vector<const ClassSites*>> versions_of;
  for (const ClassSites& version : metadata.classes) versions_of[version.name].push_back(&version);
  std::set<std::pair<std::string_view, std::string_view>> skipped;
  for (const Skipped& part : report.skipped) skipped.emplace(part.class_name, part.method);

  std::vector<Entry> idle;
  std::vector<std::string_view> stale;
  int64_t unwatched = 0;
  for (const auto& [name, versions] : versions_of) {
    const std::vector<Entry*>& entries = entries_of[name];
    const auto version = std::find_if(versions.begin(), versions.end(),
                                      [&](const auto* each) { return Agrees(*each, entries); });
    if (version == versions.end() || changed.contains(std::string(name))) {
      stale.push_back(name);
      continue;
    }
    report.findings.source_files[(*version)->name] = (*version)->source_file;
    const bool woven = (!entries.empty() || InScope(report, name)) && !skipped.contains({name, ""});
    for (const Site* site : Attach(**version, entries)) {
      if (woven && !skipped.contains({name, site->method})) {
        idle.push_back(IdleEntry(**version, *site, report.total.followed));
      } else {
        ++unwatched;
      }
    }
  }

  report.has_metadata = true;
  std::vector<Violation> findings = metadata.findings;
  std::erase_if(findings, [&](const Violation& finding) {
    const std::string& name = finding.place.class_name;
    return std::ranges::count(stale, name) > 0 ||
           std::ranges::none_of(report.jvms, [&](const Capture& jvm) {
             return GlobsAdmit(jvm.include, jvm.exclude, name);
           });
  });
  AddStaticFindings(metadata.rules, findings, report.findings);
  // Any class that has changed may now use the holder.
  if (stale.empty()) {
    JoinHolders(metadata, report);
  } else {
    NoteStale(std::ssize(stale), stale.front(), report);
  }
  if (unwatched > 0 && !report.jvms.empty() && !HasOnlyGuards(report)) {
    report.notes.push_back(absl::StrCat("Left out, as skipped or not known to be in scope: ",
                                        Counted(unwatched, "site"), " of the metadata."));
  }
  std::move(idle.begin(), idle.end(), std::back_inserter(report.entries));
}

}  // namespace weft
