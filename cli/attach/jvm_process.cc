#include "cli/attach/jvm_process.h"

#include <grp.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "capture/runs/processes.h"

namespace weft {
namespace {

absl::StatusOr<std::string> ReadProc(pid_t pid, std::string_view name) {
  constexpr size_t kMaxBytes = 256 << 20;
  return ReadFileStart(absl::StrCat("/proc/", pid, "/", name), kMaxBytes);
}

// The words after `key:` in the text of /proc/PID/status.
std::vector<std::string> Field(std::string_view status, std::string_view key) {
  for (std::string_view line : absl::StrSplit(status, '\n')) {
    if (absl::ConsumePrefix(&line, key) && absl::ConsumePrefix(&line, ":")) {
      return absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    }
  }
  return {};
}

std::vector<uint64_t> Numbers(std::string_view status, std::string_view key, int base = 10) {
  std::vector<uint64_t> numbers;
  for (const std::string& word : Field(status, key)) {
    numbers.push_back(std::strtoull(word.c_str(), nullptr, base));
  }
  return numbers;
}

absl::Status ReadStatus(JvmProcess& jvm) {
  const absl::StatusOr<std::string> status = ReadProc(jvm.pid, "status");
  if (absl::IsNotFound(status.status())) return absl::NotFoundError("there is no such process");
  WEFT_RETURN_IF_ERROR(status.status());
  const std::vector<std::string> state = Field(*status, "State");
  const std::vector<uint64_t> leader = Numbers(*status, "Tgid");
  const std::vector<uint64_t> users = Numbers(*status, "Uid");
  const std::vector<uint64_t> groups = Numbers(*status, "Gid");
  const std::vector<uint64_t> caught = Numbers(*status, "SigCgt", 16);
  if (state.empty() || leader.empty() || users.size() < 2 || groups.size() < 2 || caught.empty()) {
    return absl::DataLossError("its status in /proc is not in Linux's format");
  }
  if (static_cast<pid_t>(leader[0]) != jvm.pid) {
    return absl::InvalidArgumentError(absl::StrCat("this is a thread of process ", leader[0]));
  }
  if (absl::EqualsIgnoreCase(state[0], "T")) {
    return absl::FailedPreconditionError("it is stopped, so it cannot answer");
  }
  const std::vector<uint64_t> pids = Numbers(*status, "NSpid");
  jvm.own_pid = pids.empty() ? jvm.pid : static_cast<pid_t>(pids.back());
  jvm.user = users[1];
  jvm.group = groups[1];
  for (const uint64_t group : Numbers(*status, "Groups")) jvm.groups.push_back(group);
  jvm.handles_quit = (caught[0] >> (SIGQUIT - 1) & 1) != 0;
  return absl::OkStatus();
}

// The first mapped file whose name starts with `stem` and ends in `.so`, even if it is deleted.
std::string MappedLibrary(std::string_view maps, std::string_view stem) {
  for (std::string_view line : absl::StrSplit(maps, '\n')) {
    absl::ConsumeSuffix(&line, " (deleted)");
    const size_t path = line.find('/');
    if (path != line.npos && line.ends_with(".so") &&
        line.substr(line.rfind('/') + 1).starts_with(stem)) {
      return std::string(line.substr(path));
    }
  }
  return "";
}

}  // namespace

absl::StatusOr<JvmProcess> JvmProcess::Inspect(pid_t pid) {
  JvmProcess jvm{.pid = pid};
  WEFT_RETURN_IF_ERROR(ReadStatus(jvm));
  if (geteuid() != 0 && (geteuid() != jvm.user || getegid() != jvm.group)) {
    return absl::PermissionDeniedError(absl::StrCat("it runs as user ", jvm.user, " and group ",
                                                    jvm.group, "; run weft as those, or as root"));
  }
  jvm.maps = ReadProc(pid, "maps").value_or("");
  const bool is_hotspot = jvm.maps.empty() ? RunsHotSpot(pid)
                                           : !MappedLibrary(jvm.maps, "libjvm.").empty() &&
                                                 MappedLibrary(jvm.maps, "libj9vm").empty();
  if (!is_hotspot) return absl::FailedPreconditionError("it is not a HotSpot JVM; jps lists those");
  jvm.root.reset(opendir(absl::StrCat("/proc/", pid, "/root").c_str()));
  const std::string environment = ReadProc(pid, "environ").value_or("");
  WEFT_ASSIGN_OR_RETURN(const std::string arguments, ReadProc(pid, "cmdline"));
  const std::string flags = environment + arguments;
  const size_t last = flags.rfind("DisableAttachMechanism");
  jvm.attach_disabled = last != flags.npos && flags.substr(0, last).ends_with("-XX:+");
  return jvm;
}

std::string JvmProcess::Reach(std::string_view path) const {
  if (!path.starts_with('/')) return absl::StrCat("/proc/", pid, "/cwd/", path);
  if (root == nullptr) return std::string(path);
  return absl::StrCat("/proc/self/fd/", dirfd(root.get()), path);
}

std::string LoadedAgent(std::string_view maps) { return MappedLibrary(maps, "libweft"); }

ActingAs::ActingAs(const JvmProcess& jvm) : user_(geteuid()), group_(getegid()) {
  if (user_ == jvm.user && group_ == jvm.group) return;
  if (setgroups(jvm.groups.size(), jvm.groups.data()) != 0 || setegid(jvm.group) != 0 ||
      seteuid(jvm.user) != 0) {
    const int error = errno;
    status_ = FileError(absl::StrCat("cannot act as its user ", jvm.user), error);
  }
}

ActingAs::~ActingAs() {
  // The saved ids are ours, so this cannot fail. Root needs no supplementary groups.
  if (seteuid(user_) != 0 || setegid(group_) != 0) std::abort();
}

}  // namespace weft
