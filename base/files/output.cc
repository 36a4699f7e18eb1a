#include "base/files/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <optional>
#include <sstream>
#include <streambuf>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/files/messages.h"
#include "base/files/pending_file.h"
#include "base/status_macros.h"

namespace weft {
namespace {

struct Destination {
  std::string file;               // To replace. Empty for what can only be written to.
  std::optional<int> descriptor;  // If the path names one of this process's.
};

absl::StatusOr<Destination> DestinationOf(const std::string& path) {
  namespace fs = std::filesystem;
  constexpr int kMostLinks = 40;
  // The system follows the links first, and so refuses loops and those that it forbids.
  struct stat info = {};
  const bool exists = stat(path.c_str(), &info) == 0;
  if (!exists && errno != ENOENT) return FileError(path, errno);
  if (S_ISDIR(info.st_mode)) return FileError(path, EISDIR);
  fs::path file = path;
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(file, error); ++links) {
    const fs::path folder = fs::canonical(file.parent_path() / ".", error);
    if (int number = 0; folder == fs::canonical("/proc/self/fd", error) &&
                        absl::SimpleAtoi(file.filename().string(), &number)) {
      return Destination{.descriptor = number};
    }
    if (folder.string().starts_with("/proc/")) return Destination();
    file = folder / fs::read_symlink(file, error);
  }
  if (exists && access(path.c_str(), W_OK) != 0) return FileError(path, errno);
  return exists && !S_ISREG(info.st_mode) ? Destination() : Destination{.file = file};
}

// Returns 0, or the error's number.
int WriteThrough(const std::string& path, std::string_view bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
  if (descriptor < 0) return errno;
  const int error = WriteAll(descriptor, bytes);
  return close(descriptor) == 0 || error != 0 ? error : errno;
}

absl::Status CheckBegun(const std::string& path, const PendingFile& file) {
  if (file.error() == 0) return absl::OkStatus();
  // The file itself may well be writable.
  const bool denied = file.error() == EACCES;
  return FileError(absl::StrCat(path, denied ? ": cannot write in its folder" : ""), file.error());
}

// Passes text on, and keeps the reason for a failure, which may be met on any thread.
class Relay : public std::streambuf {
 public:
  explicit Relay(std::ostream& target) : target_(target) {}

  int error() const { return error_; }

 protected:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    errno = 0;
    if (target_.write(text, size)) return size;
    error_ = errno;
    return 0;
  }

  int_type overflow(int_type code) override {
    const char c = traits_type::to_char_type(code);
    return xsputn(&c, 1) == 1 ? code : traits_type::eof();
  }

 private:
  std::ostream& target_;
  int error_ = 0;
};

absl::Status WriteStdout(std::ostream& out, absl::FunctionRef<void(std::ostream&)> write) {
  Relay relay(out);
  std::ostream stream(&relay);
  write(stream);
  errno = relay.error();
  return FlushStdout(out);
}

}  // namespace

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

absl::Status CheckWritable(const std::string& path) {
  if (path.empty()) return absl::OkStatus();
  WEFT_ASSIGN_OR_RETURN(const Destination destination, DestinationOf(path));
  if (destination.file.empty()) return absl::OkStatus();
  return CheckBegun(path, PendingFile(destination.file));
}

absl::Status WriteOutput(const std::string& path, std::ostream& out,
                         absl::FunctionRef<void(std::ostream&)> write) {
  if (path.empty()) return WriteStdout(out, write);
  std::ostringstream stream;
  write(stream);
  if (!stream) return FileError(path, ENOMEM);
  const std::string bytes = std::move(stream).str();
  WEFT_ASSIGN_OR_RETURN(const Destination destination, DestinationOf(path));
  int error = 0;
  if (destination.descriptor) {
    error = WriteAll(*destination.descriptor, bytes);
  } else if (destination.file.empty()) {
    error = WriteThrough(path, bytes);
  } else {
    PendingFile file(destination.file);
    WEFT_RETURN_IF_ERROR(CheckBegun(path, file));
    file.KeepPermissions();
    file.Append(bytes);
    error = file.Commit();
  }
  return error == 0 ? absl::OkStatus() : FileError(path, error);
}

absl::Status FlushStdout(std::ostream& out) {
  return out.flush() ? absl::OkStatus() : FileError("stdout", errno == 0 ? EIO : errno);
}

// Unlike SIG_IGN, a handler does not outlast exec.
void SurviveFileSizeLimit() {
  struct sigaction action = {};
  if (sigaction(SIGXFSZ, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  sigaction(SIGXFSZ, &action, nullptr);
}

}  // namespace weft
