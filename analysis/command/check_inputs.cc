#include "analysis/command/check_inputs.h"

#include <deque>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/command/class_path.h"
#include "analysis/keep_until_exit.h"
#include "analysis/sources/compile_sources.h"
#include "analysis/sources/jdk_classes.h"
#include "base/status_macros.h"
#include "classfile/inputs/inputs.h"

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

}  // namespace

absl::StatusOr<check::Results> CheckInputs(const std::vector<std::string>& inputs,
                                           std::string_view classpath, const Config& config) {
  WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> entries, SplitClassPath(classpath));
  std::vector<const ClassFile*> files;
  std::vector<const ClassFile*> libraries;
  std::vector<Skipped> skipped;
  WEFT_ASSIGN_OR_RETURN(const classfile::Inputs* read,
                        Read(inputs, classfile::Wanted::kClassesAndJava, files, skipped));
  if (!entries.empty())
    WEFT_RETURN_IF_ERROR(Read(entries, classfile::Wanted::kClasses, libraries, skipped).status());

  auto& compiled = KeepUntilExit<std::vector<std::string>>();
  WEFT_ASSIGN_OR_RETURN(compiled,
                        CompileSources(read->sources, CompilerClassPath(entries, inputs), skipped));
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
                     read->sources.empty() ? "" : "; --classpath supplies libraries"));
  }
  WEFT_ASSIGN_OR_RETURN(check::Results results,
                        check::CheckClasses(files, libraries, config, ReadJdkClasses));
  results.skipped.insert(results.skipped.begin(), skipped.begin(), skipped.end());
  return results;
}

}  // namespace weft
