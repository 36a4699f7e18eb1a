#include "analysis/sources/jdk.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "base/system/work_folder.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxLog = 600;

constexpr unsigned char kBridgeJar[] = {
#include "analysis/sources/bridge/bridge_jar.inc"
};

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// The folder that holds `javac` and `java`.
absl::StatusOr<fs::path> FindJdkTools(std::string_view purpose) {
  const std::string home = Environment("JAVA_HOME");
  std::vector<std::string> folders = {home + "/bin"};
  if (home.empty()) folders = absl::StrSplit(Environment("PATH"), ':', absl::SkipEmpty());
  for (const std::string& folder : folders) {
    std::error_code error;
    const fs::path javac = fs::canonical(fs::path(folder) / "javac", error);
    if (!error) return javac.parent_path();
  }
  return absl::FailedPreconditionError(
      absl::StrCat(purpose, " needs a JDK, and ",
                   home.empty() ? "JAVA_HOME is not set and no javac is on PATH"
                                : absl::StrCat("JAVA_HOME (", home, ") has no bin/javac")));
}

absl::Status WriteFile(const std::string& path, std::string_view bytes) {
  std::ofstream out(path, std::ios::binary);
  out << bytes;
  out.close();
  return out ? absl::OkStatus() : FileError(path, errno);
}

absl::Status Run(std::vector<std::string> command, const std::string& log,
                 std::string_view purpose) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return FileError(command[0], error);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status == 0) return absl::OkStatus();
  return absl::InternalError(
      absl::StrCat(command[0], " failed while ", purpose, ": ",
                   absl::StripAsciiWhitespace(ReadFileStart(log, kMaxLog).value_or(""))));
}

}  // namespace

absl::StatusOr<std::string> RunOnJdk(const std::string& main_class, std::string_view request,
                                     std::string_view purpose) {
  WEFT_ASSIGN_OR_RETURN(const fs::path tools, FindJdkTools(purpose));
  WEFT_ASSIGN_OR_RETURN(const WorkFolder work, WorkFolder::Create("weft"));
  const std::string& folder = work.path();
  const std::string_view jar(reinterpret_cast<const char*>(kBridgeJar), sizeof kBridgeJar);
  WEFT_RETURN_IF_ERROR(WriteFile(folder + "/main.jar", jar));
  WEFT_RETURN_IF_ERROR(WriteFile(folder + "/request", request));
  // JDK 8 keeps its compiler in tools.jar. The deep stack is for long chains of operators.
  WEFT_RETURN_IF_ERROR(
      Run({tools / "java", "-XX:TieredStopAtLevel=1", "-Xss64m", "-cp",
           absl::StrCat(folder, "/main.jar:", (tools.parent_path() / "lib/tools.jar").string()),
           main_class, folder + "/request", folder + "/reply"},
          folder + "/log", purpose));
  std::error_code error;
  const size_t size = fs::file_size(folder + "/reply", error);
  if (error) return FileError(folder + "/reply", error.value());
  return ReadFileStart(folder + "/reply", size);
}

}  // namespace weft
