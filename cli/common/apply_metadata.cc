#include "cli/common/apply_metadata.h"

#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "analysis/command/list_sites.h"
#include "analysis/metadata/metadata_json.h"
#include "base/files/files.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "classfile/inputs/inputs.h"
#include "cli/common/code_origins.h"
#include "cli/common/complain.h"
#include "report/merge/join.h"
#include "report/words/figures.h"

namespace weft {
namespace {

using HashesByClass = std::map<std::string, std::set<std::string>>;

// Finds the classes of the metadata as one JVM would have.
class ClassPathCheck {
 public:
  ClassPathCheck(const HashesByClass& expected, const Capture& jvm,
                 std::map<std::string, HashesByClass>& archives)
      : unfound_(expected), started_ms_(jvm.start_time_ms), archives_(archives) {
    for (const std::string& place : jvm.class_path.value_or(std::vector<std::string>()))
      Search(place);
    for (const CodeOrigin& origin : jvm.heap.origins) Search(FileOfOrigin(origin.location));
  }

  std::set<std::string> changed;
  std::set<std::string> compared;
  std::set<std::string> rebuilt;  // Since the JVM started, so nothing is known of them.

 private:
  void Search(const std::string& place) {
    if (!searched_.insert(place).second || unfound_.empty()) return;
    if (IsFolder(place)) return SearchFolder(place);
    const std::optional<bool> newer = IsNewerThan(place, started_ms_);
    if (!newer) return;
    const auto [archive, unread] = archives_.try_emplace(place);
    if (unread) {
      if (const auto inputs = classfile::ReadInputs({place}, classfile::Wanted::kClasses);
          inputs.ok()) {
        for (const classfile::InputClass& each : inputs->classes)
          archive->second[classfile::JavaName(each.file.Name())].insert(
              classfile::HashOf(each.file.bytes));
      }
    }
    for (const auto& [name, hashes] : archive->second) Compare(name, hashes, *newer);
  }

  // A folder on the class path may be a home folder, so it is never listed.
  void SearchFolder(const std::string& folder) {
    for (const auto& [name, hashes] : HashesByClass(unfound_)) {
      const std::string file =
          absl::StrCat(folder, "/", absl::StrReplaceAll(name, {{".", "/"}}), ".class");
      const std::optional<bool> newer = IsNewerThan(file, started_ms_);
      if (!newer) continue;
      const auto bytes = ReadFileStart(file, classfile::InputLimits().entry_bytes);
      if (bytes.ok()) Compare(name, {classfile::HashOf(*bytes)}, *newer);
    }
  }

  // The first place that has a class is the one that counts.
  void Compare(const std::string& name, const std::set<std::string>& hashes, bool newer) {
    const auto expected = unfound_.extract(name);
    if (expected.empty()) return;
    (newer ? rebuilt : compared).insert(name);
    const auto known = [&](const std::string& hash) { return expected.mapped().contains(hash); };
    if (!newer && std::ranges::none_of(hashes, known)) changed.insert(name);
  }

  HashesByClass unfound_;
  const int64_t started_ms_;
  std::map<std::string, HashesByClass>& archives_;
  std::set<std::string> searched_;
};

// A jar may have any name and start with a launch script, so it is metadata that is recognised.
// A pipe cannot be read twice, and no archive can be read from one.
bool IsMetadataFile(const std::string& path) {
  struct stat info {};
  if (stat(path.c_str(), &info) != 0 || S_ISDIR(info.st_mode)) return path.ends_with(".json");
  if (!S_ISREG(info.st_mode) || path.ends_with(".json")) return true;
  constexpr size_t kStart = 64;
  const std::string start = ReadFileStart(path, kStart).value_or("");
  const size_t first = start.find_first_not_of(" \t\r\n\xef\xbb\xbf\xfe\xff");
  return first != start.npos && start[first] == '{';
}

}  // namespace

absl::StatusOr<Metadata> LoadSites(const std::vector<std::string>& paths) {
  if (const auto file = std::ranges::find_if(paths, IsMetadataFile); file != paths.end()) {
    if (paths.size() == 1) return ReadMetadata(*file);
    return absl::InvalidArgumentError(
        absl::StrCat("--sites: ", *file,
                     " is metadata, which must be given alone; give all the classes instead"));
  }
  std::vector<std::string> notes;
  WEFT_ASSIGN_OR_RETURN(Metadata metadata,
                        ListSites({.inputs = paths}, /*as_metadata=*/true, notes));
  for (const std::string& note : notes) Tell(note);
  if (!metadata.skipped.empty()) {
    const Skipped& first = metadata.skipped.front();
    Tell(absl::StrCat("--sites: skipped ", Counted(std::ssize(metadata.skipped), "part"),
                      " of the code, such as ", first.class_name, ": ", first.reason));
  }
  return metadata;
}

void ApplyMetadata(const Metadata& metadata, Report& report) {
  HashesByClass expected;
  for (const ClassSites& version : metadata.classes) {
    if (!version.hash.empty()) expected[version.name].insert(version.hash);
  }
  std::map<std::string, HashesByClass> archives;
  std::set<std::string> changed;
  bool checked = expected.empty();
  bool rebuilt = false;
  std::vector<Capture> dumped;
  if (report.dumps)
    dumped.push_back({.start_time_ms = report.dumps->files.back().time_ms,
                      .heap = {.origins = report.dumps->series.heap.origins}});
  for (const Capture& jvm : report.dumps ? dumped : report.jvms) {
    ClassPathCheck check(expected, jvm, archives);
    changed.merge(check.changed);
    checked |= !check.compared.empty();
    rebuilt |= !check.rebuilt.empty();
  }
  if (!checked || rebuilt) {
    report.notes.emplace_back(report.dumps
                                  ? "The classes that the process loaded are not on this machine "
                                    "as they were, so --sites is taken to be of the same build."
                                  : "The classes of this run have been rebuilt or cannot be found, "
                                    "so the metadata of those "
                                    "that never ran is taken on trust.");
  }
  JoinMetadata(metadata, report, changed);
}

}  // namespace weft
