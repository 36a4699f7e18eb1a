#include "base/output.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/messages.h"
#include "base/status_macros.h"

namespace weft {

absl::StatusOr<size_t> ChooseFormat(std::string_view format, const std::string& path,
                                    absl::Span<const std::string_view> names) {
  const std::string extension = std::filesystem::path(path).extension();
  const std::string name = absl::AsciiStrToLower(
      !format.empty() || extension.empty() ? format : std::string_view(extension).substr(1));
  if (name.empty() || name == "txt") return 0;
  const auto* found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return found - names.begin();
  if (!format.empty()) return At("--format", UnknownWordError("format", format, names));
  return absl::InvalidArgumentError(absl::StrCat(path, ": its extension is not .txt, .",
                                                 absl::StrJoin(names.subspan(1), " or ."),
                                                 "; choose one with --format"));
}

absl::Status CheckNotAnInput(const std::string& path, absl::Span<const std::string> inputs) {
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, path, absent)) {
      return absl::InvalidArgumentError(absl::StrCat(input, ": -o would overwrite this input"));
    }
  }
  return absl::OkStatus();
}

absl::Status ReserveOutput(const std::string& path) {
  std::error_code absent;
  // To open a pipe twice would end its reader's input.
  if (path.empty() || std::filesystem::is_other(path, absent)) return absl::OkStatus();
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  return file >= 0 && close(file) == 0 ? absl::OkStatus() : FileError(path, errno);
}

absl::Status WriteOutput(const std::string& path, std::ostream& out,
                         absl::FunctionRef<void(std::ostream&)> write) {
  WEFT_RETURN_IF_ERROR(ReserveOutput(path));
  std::ofstream file;
  if (!path.empty()) {
    file.open(path, std::ios::binary);
    if (!file) return FileError(path, errno);
  }
  std::ostream& target = path.empty() ? out : file;
  write(target);
  if (target.flush()) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat(path.empty() ? "stdout" : path, ": not all of the output could be written"));
}

}  // namespace weft
