#include "analysis/command/list_sites.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/calls/field_calls.h"
#include "analysis/check/checker.h"
#include "analysis/command/class_path.h"
#include "analysis/escape/escape.h"
#include "analysis/escape/program_sites.h"
#include "analysis/fields/field_uses.h"
#include "analysis/holders/holder_code.h"
#include "analysis/progress.h"
#include "analysis/sources/attach_sources.h"
#include "analysis/sources/jdk_classes.h"
#include "analysis/sources/source_sites.h"
#include "base/files/files.h"
#include "base/keep_until_exit.h"
#include "base/parallel_for.h"
#include "base/status_macros.h"
#include "classfile/inputs/inputs.h"
#include "specs/load/load_config.h"

namespace weft {
namespace {

using classfile::ClassFile;
using Strings = std::vector<std::string>;

template <typename T>
void MoveAll(std::vector<T>& from, std::vector<T>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

template <typename T>
void MergeUnlessCompiled(std::vector<T>& from, std::vector<T>& to, const auto& is_compiled) {
  std::erase_if(from, is_compiled);
  MoveAll(from, to);
  std::ranges::sort(to);
}

Metadata DescribeClasses(const std::vector<const ClassFile*>& files, const Config& config) {
  Progress progress("classes analysed", files.size());
  const auto& escapes = KeepUntilExit<EscapeAnalysis>(files, config.models);
  Metadata metadata;
  metadata.classes.resize(files.size());
  std::vector<std::vector<Skipped>> skipped(files.size());
  ParallelFor(files.size(), [&](size_t i) {
    metadata.classes[i] = DescribeClass(*files[i], config.wrappers, escapes, skipped[i]);
    progress.Advance();
  });
  for (std::vector<Skipped>& some : skipped) MoveAll(some, metadata.skipped);
  return metadata;
}

// A proof needs the very bytes, which sources do not have.
absl::Status AddWhatRulesSay(const std::vector<const ClassFile*>& files, const Strings& libraries,
                             const Config& config, Metadata& metadata, Strings& notes) {
  auto& read = KeepUntilExit<classfile::Inputs>();
  if (!libraries.empty()) {
    WEFT_ASSIGN_OR_RETURN(read, classfile::ReadInputs(libraries, classfile::Wanted::kClasses));
  }
  std::vector<const ClassFile*> others;
  for (const classfile::InputClass& input : read.classes) others.push_back(&input.file);
  WEFT_ASSIGN_OR_RETURN(check::Results results,
                        check::CheckClasses(files, others, config, ReadJdkClasses));
  for (size_t i = 0; i < files.size(); ++i)
    metadata.classes[i].proofs = std::move(results.proofs[i]);
  for (check::Finding& finding : results.findings)
    metadata.findings.push_back(std::move(finding.violation));
  metadata.rules = std::move(results.rules);
  metadata.spec_classes = config.spec_classes;
  for (const Skipped& part : results.skipped)
    notes.push_back(
        absl::StrCat("did not check ", part.class_name, "#", part.method, ": ", part.reason));
  MoveAll(results.notes, notes);
  return absl::OkStatus();
}

// A class that was also given compiled keeps its compiled sites; of two sources, the first counts.
void AddSourceClasses(Metadata& sources, Metadata& metadata) {
  absl::flat_hash_set<std::string> compiled;
  absl::flat_hash_set<std::string> seen;
  for (const ClassSites& owner : metadata.classes) compiled.insert(owner.name);
  for (ClassSites& owner : sources.classes) {
    if (compiled.contains(owner.name)) continue;
    if (seen.insert(owner.name).second) {
      metadata.classes.push_back(std::move(owner));
      // Each half was analysed without the other, which may use its fields.
      metadata.field_uses.clear();
    } else {
      metadata.skipped.push_back({owner.name, "", "a second source declares it too"});
    }
  }
  if (compiled.empty()) metadata.field_uses = std::move(sources.field_uses);
  MoveAll(sources.skipped, metadata.skipped);
  MergeUnlessCompiled(sources.field_calls, metadata.field_calls, [&](const FieldCall& call) {
    return compiled.contains(call.place.class_name);
  });
  MergeUnlessCompiled(sources.bounds, metadata.bounds,
                      [&](const Bound& bound) { return compiled.contains(bound.owner); });
}

// Sorts small keys, and so moves each class once.
void SortByName(std::vector<ClassSites>& classes) {
  std::vector<std::pair<std::string_view, ClassSites*>> keys;
  keys.reserve(classes.size());
  for (ClassSites& owner : classes) keys.emplace_back(owner.name, &owner);
  std::ranges::stable_sort(keys);
  std::vector<ClassSites> sorted;
  sorted.reserve(classes.size());
  for (const auto& [name, owner] : keys) sorted.push_back(std::move(*owner));
  classes = std::move(sorted);
}

absl::Status NothingToList(const Strings& inputs, const std::vector<Skipped>& skipped) {
  if (skipped.empty()) {
    return absl::NotFoundError(
        absl::StrCat(absl::StrJoin(inputs, ", "), ": no classes or Java sources were found"));
  }
  return absl::InvalidArgumentError(absl::StrCat(skipped[0].class_name, ": ", skipped[0].reason));
}

}  // namespace

absl::StatusOr<Metadata> ListSites(const SitesOptions& options, bool as_metadata, Strings& notes) {
  WEFT_ASSIGN_OR_RETURN(const Config config, LoadConfig({.specs = options.specs}));
  WEFT_ASSIGN_OR_RETURN(const Strings libraries, SplitClassPath(options.classpath));
  const Strings classpath = CompilerClassPath(libraries, options.inputs);
  auto& inputs = KeepUntilExit<classfile::Inputs>();
  WEFT_ASSIGN_OR_RETURN(inputs,
                        classfile::ReadInputs(options.inputs, classfile::Wanted::kClassesAndJava));
  const auto describe = [&](const std::vector<const ClassFile*>& files) {
    Metadata described = DescribeClasses(files, config);
    if (!as_metadata) return described;
    described.field_uses = FindFieldUses(files, config.models);
    described.field_calls = FindFieldCalls(files, described.field_uses, config.models);
    described.bounds = FindBounds(files, config.models);
    return described;
  };
  std::vector<const ClassFile*> files;
  files.reserve(inputs.classes.size());
  for (const classfile::InputClass& input : inputs.classes) files.push_back(&input.file);
  Metadata metadata = describe(files);
  if (!options.sources.empty()) {
    WEFT_ASSIGN_OR_RETURN(notes, AttachSources(options.sources, metadata, classpath));
  }
  if (as_metadata && !config.rules.empty())
    WEFT_RETURN_IF_ERROR(AddWhatRulesSay(files, libraries, config, metadata, notes));
  if (!inputs.sources.empty()) {
    WEFT_ASSIGN_OR_RETURN(SourceSites sources,
                          DescribeSources(inputs.sources, classpath, config.wrappers, describe));
    if (!sources.note.empty()) notes.push_back(std::move(sources.note));
    AddSourceClasses(sources.metadata, metadata);
  }
  for (const classfile::DamagedInput& damaged : inputs.damaged) {
    metadata.skipped.push_back({damaged.origin, "", damaged.reason});
  }
  if (metadata.classes.empty()) return NothingToList(options.inputs, metadata.skipped);
  SortByName(metadata.classes);
  return metadata;
}

}  // namespace weft
