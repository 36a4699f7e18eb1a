#include "analysis/command/check_inputs.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/command/check_versions.h"
#include "analysis/command/class_path.h"
#include "analysis/sources/compile_sources.h"
#include "base/files/files.h"
#include "base/keep_until_exit.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "classfile/inputs/inputs.h"
#include "specs/config/source_roots.h"

namespace weft {
namespace {

using classfile::ClassFile;

absl::StatusOr<const classfile::Inputs*> Read(const std::vector<std::string>& paths,
                                              classfile::Wanted wanted,
                                              std::vector<const ClassFile*>& files,
                                              std::vector<Skipped>& skipped) {
  auto& read = KeepUntilExit<classfile::Inputs>();
  WEFT_ASSIGN_OR_RETURN(read, classfile::ReadInputs(paths, wanted));
  for (const classfile::InputClass& input : read.classes) files.push_back(&input.file);
  for (const classfile::DamagedInput& damaged : read.damaged)
    skipped.push_back({damaged.origin, "", damaged.reason});
  return &read;
}

std::string_view LastPartOf(std::string_view origin) {
  return origin.substr(origin.rfind('/') + 1);
}

// Returns the Java sources. One in Kotlin or Scala is skipped unless its classes were given too;
// one in Groovy is more likely a script.
std::vector<classfile::InputFile> JavaSources(const classfile::Inputs& read,
                                              std::vector<Skipped>& skipped) {
  std::set<std::string> compiled;
  for (const classfile::InputClass& input : read.classes) {
    if (!read.sources.empty()) compiled.insert(classfile::ToUtf8(input.file.SourceFile()));
  }
  std::vector<classfile::InputFile> java;
  for (const classfile::InputFile& source : read.sources) {
    if (absl::EndsWithIgnoreCase(source.origin, ".java")) {
      java.push_back(source);
    } else if (!absl::EndsWithIgnoreCase(source.origin, ".groovy") &&
               !compiled.contains(std::string(LastPartOf(source.origin)))) {
      skipped.push_back({source.origin, "", "Weft compiles only Java, so give it the classes"});
    }
  }
  return java;
}

std::string SourceOf(const ClassFile& file, const std::vector<classfile::InputFile>& sources) {
  const std::string name = classfile::ToUtf8(file.SourceFile());
  const std::string package = classfile::JavaName(classfile::PackageOf(file.Name()));
  const auto source = std::ranges::find_if(sources, [&](const classfile::InputFile& each) {
    return LastPartOf(each.origin) == name && DeclaredPackage(each.contents.View()) == package;
  });
  return source == sources.end() ? "" : source->origin;
}

void AddOrigins(const classfile::Inputs& read, std::vector<check::Finding>& findings) {
  std::map<const ClassFile*, std::string> origins;
  for (const check::Finding& finding : findings) origins.try_emplace(finding.file);
  for (const classfile::InputClass& input : read.classes) {
    if (origins.contains(&input.file)) origins[&input.file] = input.origin;
  }
  for (check::Finding& finding : findings) {
    std::string& origin = origins[finding.file];
    if (origin.empty()) origin = SourceOf(*finding.file, read.sources);
    finding.origin = origin;
  }
}

}  // namespace

absl::StatusOr<check::Results> CheckInputs(const std::vector<std::string>& inputs,
                                           std::string_view classpath, const Config& config) {
  WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> entries, SplitClassPath(classpath));
  std::vector<const ClassFile*> files;
  std::vector<const ClassFile*> libraries;
  std::vector<Skipped> skipped;
  WEFT_ASSIGN_OR_RETURN(const classfile::Inputs* read,
                        Read(inputs, classfile::Wanted::kClassesAndSources, files, skipped));
  if (!entries.empty())
    WEFT_RETURN_IF_ERROR(Read(entries, classfile::Wanted::kClasses, libraries, skipped).status());

  const std::vector<classfile::InputFile> sources = JavaSources(*read, skipped);
  auto& compiled = KeepUntilExit<std::vector<std::string>>();
  WEFT_ASSIGN_OR_RETURN(compiled,
                        CompileSources(sources, CompilerClassPath(entries, inputs), skipped));
  auto& parsed = KeepUntilExit<std::deque<ClassFile>>();
  for (const std::string& bytes : compiled) {
    WEFT_ASSIGN_OR_RETURN(parsed.emplace_back(), ClassFile::Parse(bytes));
    files.push_back(&parsed.back());
  }
  if (files.empty() && skipped.empty()) {
    return absl::NotFoundError(
        absl::StrCat(absl::StrJoin(inputs, ", "), ": no classes or Java sources were found"));
  }
  if (files.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(skipped[0].class_name, ": ", skipped[0].reason,
                     sources.empty() ? "" : "; --classpath supplies libraries"));
  }
  WEFT_ASSIGN_OR_RETURN(check::Results results, CheckEveryVersion(files, libraries, config));
  AddOrigins(*read, results.findings);
  // A jar may hold only resources, but such a folder is one that was not built.
  for (const std::string& path : read->barren) {
    if (IsFolder(path)) results.gaps.push_back(absl::StrCat(path, " holds no classes or sources."));
  }
  results.skipped.insert(results.skipped.begin(), skipped.begin(), skipped.end());
  return results;
}

}  // namespace weft
