// The analyser within Weft.jar:   analyser FINDINGS RUN_INFO SPEC[:SPEC...] < CLASSES
//
// For each class, Runner.java writes a byte that is 1 for the target's and 0 for a dependency's,
// its origin after a length of two bytes, and its contents after a length of four.

#include <deque>
#include <fstream>
#include <iostream>
#include <sstream>

#include "absl/strings/str_split.h"
#include "analysis/check/checker.h"
#include "base/escaping.h"
#include "base/files/messages.h"
#include "base/files/output.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "cli/mubench/findings_yaml.h"
#include "specs/load/load_config.h"

namespace weft::mubench {
namespace {

absl::Status Write(const std::string& path, const std::string& text) {
  return WriteOutput(path, std::cout, [&](std::ostream& out) { out << text; });
}

absl::Status Run(const std::string& findings, const std::string& run_info, std::string_view specs) {
  WEFT_ASSIGN_OR_RETURN(const Config config, LoadConfig({.specs = absl::StrSplit(specs, ':')}));
  std::ios::sync_with_stdio(false);
  const std::string input = (std::ostringstream() << std::cin.rdbuf()).str();
  std::deque<classfile::ClassFile> files;
  std::array<std::vector<const classfile::ClassFile*>, 2> by_role;
  std::vector<Skipped> damaged;
  for (classfile::ByteReader in(input); in.ok() && !in.AtEnd();) {
    const bool is_target = in.U1() == 1;
    const std::string_view origin = in.Take(in.U2());
    absl::StatusOr<classfile::ClassFile> file = classfile::ClassFile::Parse(in.Take(in.U4()));
    if (file.ok()) {
      by_role[is_target ? 0 : 1].push_back(&files.emplace_back(*std::move(file)));
    } else {
      damaged.push_back({classfile::ToUtf8(origin), "", std::string(file.status().message())});
    }
  }
  WEFT_ASSIGN_OR_RETURN(check::Results results,
                        check::CheckClasses(by_role[0], by_role[1], config));
  results.skipped.insert(results.skipped.end(), damaged.begin(), damaged.end());
  WEFT_RETURN_IF_ERROR(Write(findings, FindingsYaml(results)));
  return Write(run_info, RunInfoYaml(results, by_role[0].size()));
}

}  // namespace
}  // namespace weft::mubench

int main(int argc, char** argv) {
  weft::SurviveFileSizeLimit();
  const absl::Status status =
      argc == 4 ? weft::mubench::Run(argv[1], argv[2], argv[3])
                : absl::InvalidArgumentError("usage: analyser FINDINGS RUN_INFO SPECS < CLASSES");
  if (!status.ok()) std::cerr << "weft: " << weft::Printable(status.message()) << '\n';
  return status.ok() ? 0 : 2;
}
