#include "analysis/command/class_path.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files/files.h"
#include "base/status_macros.h"

namespace weft {

absl::StatusOr<std::vector<std::string>> SplitClassPath(std::string_view classpath) {
  std::vector<std::string> entries;
  for (const std::string_view entry : absl::StrSplit(classpath, ':', absl::SkipEmpty())) {
    std::error_code error;
    if (entry.ends_with("/*")) {
      WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> paths,
                            ListFolder(std::string(entry.substr(0, entry.size() - 1))));
      std::ranges::copy_if(paths, std::back_inserter(entries),
                           [](const std::string& path) { return path.ends_with(".jar"); });
    } else if (std::filesystem::exists(entry, error)) {
      entries.emplace_back(entry);
    } else {
      return absl::NotFoundError(absl::StrCat("--classpath: ", entry, " does not exist"));
    }
  }
  return entries;
}

std::vector<std::string> CompilerClassPath(std::vector<std::string> entries,
                                           const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (input.ends_with(".jar") || IsFolder(input)) entries.push_back(input);
  }
  return entries;
}

}  // namespace weft
