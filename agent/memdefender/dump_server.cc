#include "agent/memdefender/dump_server.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <thread>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "base/files/messages.h"
#include "capture/file/memdefender_csv.h"

namespace weft::agent {
namespace {

constexpr size_t kLongestLine = 4096;
constexpr size_t kMostClients = 16;

bool IsPlainFileName(std::string_view name) {
  return !name.empty() && name != "." && name != ".." && std::ranges::none_of(name, [](char c) {
    return c == '/' || c == '\\' || absl::ascii_iscntrl(c);
  });
}

class DumpServer {
 public:
  DumpServer(int listener, std::string app_name, TakeCapture take_capture)
      : sockets_{{listener, POLLIN, 0}},
        unread_(1),
        app_name_(std::move(app_name)),
        take_capture_(std::move(take_capture)) {}

  void operator()() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    while (poll(sockets_.data(), sockets_.size(), -1) >= 0 || errno == EINTR) {
      for (size_t i = sockets_.size(); i-- > 1;) {
        if (sockets_[i].revents != 0 && !Serve(sockets_[i].fd, unread_[i])) Drop(i);
      }
      if (sockets_.front().revents != 0) Accept();
    }
  }

 private:
  void Accept() {
    const int client = accept4(sockets_.front().fd, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK);
    // The program may have used up its descriptors: do not spin while it has.
    if (client < 0) return std::this_thread::sleep_for(std::chrono::milliseconds(100));
    if (sockets_.size() > kMostClients) Drop(1);
    sockets_.push_back({client, POLLIN, 0});
    unread_.emplace_back();
  }

  void Drop(size_t i) {
    close(sockets_[i].fd);
    sockets_.erase(sockets_.begin() + static_cast<ptrdiff_t>(i));
    unread_.erase(unread_.begin() + static_cast<ptrdiff_t>(i));
  }

  // Returns whether the client may go on.
  bool Serve(int client, std::string& unread) {
    std::array<char, kLongestLine> buffer;
    const ssize_t size = recv(client, buffer.data(), buffer.size(), 0);
    if (size < 0 || (size == 0 && unread.empty())) return false;
    unread.append(buffer.data(), size);
    if (size == 0) unread += '\n';  // The end of the input ends a line too.
    for (size_t end = 0; (end = unread.find('\n')) != unread.npos; unread.erase(0, end + 1)) {
      const std::string_view line = std::string_view(unread).substr(0, end);
      const absl::Status status = Dump(absl::StripAsciiWhitespace(line.substr(0, line.find('!'))));
      if (!status.ok()) Say(absl::StrCat("no dump was written: ", status.message()));
      const char reply = status.ok() ? 0 : 1;
      send(client, &reply, 1, MSG_NOSIGNAL);
    }
    return unread.size() <= kLongestLine;
  }

  absl::Status Dump(std::string_view name) try {
    if (!IsPlainFileName(name))
      return absl::InvalidArgumentError("its name is not a plain file name");
    const absl::StatusOr<Capture> capture = take_capture_();
    if (!capture.ok()) return capture.status();
    const std::string path = absl::StrCat(app_name_, ".", name, ".csv");
    const int file =
        open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (file < 0) return FileError(path, errno);
    const absl::Cleanup closer = [file] { close(file); };
    const off_t before = lseek(file, 0, SEEK_END);
    const std::string rows = MemDefenderCsv(*capture, before == 0);
    errno = ENOSPC;  // What a short write means.
    if (write(file, rows.data(), rows.size()) == std::ssize(rows)) return absl::OkStatus();
    const absl::Status error = FileError(path, errno);
    return ftruncate(file, before) == 0 ? error : FileError(path, errno);
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("");
  }

  std::vector<pollfd> sockets_;  // The listener, then the clients.
  std::vector<std::string> unread_;
  std::string app_name_;
  TakeCapture take_capture_;
};

// Returns the socket, or minus the error's number.
int ListenOn(int port) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  const int on = 1;
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
      bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
      listen(listener, kMostClients) == 0) {
    return listener;
  }
  const int error = errno;
  if (listener >= 0) close(listener);
  return -error;
}

}  // namespace

absl::Status ServeDumps(int port, std::string app_name, TakeCapture take_capture) {
  int listener = ListenOn(port);
  for (int next = port + 1; listener == -EADDRINUSE && next <= UINT16_MAX; ++next) {
    listener = ListenOn(next);
  }
  if (listener < 0) return FileError(absl::StrCat("weft.dumpPort ", port), -listener);
  try {
    std::thread(DumpServer(listener, std::move(app_name), std::move(take_capture))).detach();
  } catch (const std::system_error& error) {
    close(listener);
    return absl::UnavailableError(error.what());
  }
  return absl::OkStatus();
}

}  // namespace weft::agent
