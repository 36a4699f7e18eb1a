#include "cli/attach/attach_socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/files/messages.h"
#include "base/status_macros.h"

namespace weft {
namespace {

constexpr absl::Duration kPatience = absl::Seconds(15);
constexpr size_t kLongestArgument = 1024;  // HotSpot's limit.

bool TryConnect(int connection, const JvmProcess& jvm) {
  sockaddr_un address{.sun_family = AF_UNIX};
  jvm.Reach(absl::StrCat("/tmp/.java_pid", jvm.own_pid))
      .copy(address.sun_path, sizeof address.sun_path - 1);
  return connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

absl::Status WakeAndConnect(int connection, const JvmProcess& jvm) {
  if (jvm.attach_disabled) {
    return absl::FailedPreconditionError("it was started with -XX:+DisableAttachMechanism");
  }
  if (!jvm.handles_quit) {
    return absl::FailedPreconditionError(
        "it has no attach socket and does not handle SIGQUIT; if it is starting, try again");
  }
  const std::string trigger = jvm.Reach(absl::StrCat("/tmp/.attach_pid", jvm.own_pid));
  const int file = open(trigger.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
                        S_IRUSR | S_IWUSR);
  if (file < 0) return FileError(trigger, errno);
  close(file);
  const absl::Cleanup remove = [&] { unlink(trigger.c_str()); };
  // Once only: a JVM that takes it for the usual request prints its threads each time.
  if (kill(jvm.pid, SIGQUIT) != 0) return FileError("cannot signal it", errno);
  for (const absl::Time end = absl::Now() + kPatience; absl::Now() < end;) {
    absl::SleepFor(absl::Milliseconds(20));
    if (TryConnect(connection, jvm)) return absl::OkStatus();
    if (kill(jvm.pid, 0) != 0) return absl::UnavailableError("it has ended");
  }
  return absl::DeadlineExceededError(
      absl::StrCat("it opened no attach socket in ", absl::FormatDuration(kPatience),
                   "; it is hung, its heap is too full to start a thread, attaching is disabled, "
                   "or its socket in /tmp was deleted"));
}

// Anyone can make a socket of that name in /tmp.
absl::Status CheckPeer(int connection, const JvmProcess& jvm) {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.pid == jvm.pid) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      absl::StrCat("another process listens on /tmp/.java_pid", jvm.own_pid));
}

// `command` is its name and three arguments.
absl::StatusOr<std::string> Ask(const JvmProcess& jvm,
                                const std::array<std::string_view, 4>& command) {
  const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (connection < 0) return FileError("cannot make a socket", errno);
  const absl::Cleanup hang_up = [&] { close(connection); };
  if (!TryConnect(connection, jvm)) WEFT_RETURN_IF_ERROR(WakeAndConnect(connection, jvm));
  WEFT_RETURN_IF_ERROR(CheckPeer(connection, jvm));

  std::string request("1\0", 2);  // The protocol's version.
  for (const std::string_view word : command) request.append(word).push_back('\0');
  if (send(connection, request.data(), request.size(), MSG_NOSIGNAL) != std::ssize(request)) {
    return FileError("cannot write to its attach socket", errno);
  }
  std::string answer;
  std::array<char, 1024> block;
  for (ssize_t size = 0; (size = read(connection, block.data(), block.size())) > 0;) {
    answer.append(block.data(), size);
  }
  return answer;
}

}  // namespace

absl::StatusOr<std::string> LoadAgent(const JvmProcess& jvm, const std::string& library,
                                      const std::string& option) {
  if (library.size() > kLongestArgument) return FileError(library, ENAMETOOLONG);
  return Ask(jvm, {"load", library, "true", option});  // `true`: the path is absolute.
}

absl::StatusOr<std::string> AskForMaps(const JvmProcess& jvm) {
  return Ask(jvm, {"jcmd", "VM.dynlibs", "", ""});
}

}  // namespace weft
