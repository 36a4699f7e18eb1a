#include "capture/runs/trouble_line.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"

namespace weft {
namespace {

int NewDatagramSocket() { return socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0); }

sockaddr_un AddressOfRun(std::string_view run) {
  sockaddr_un address{.sun_family = AF_UNIX};
  absl::StrCat("weft-run-", run).copy(address.sun_path + 1, sizeof address.sun_path - 1);
  return address;
}

}  // namespace

void ReportTrouble(std::string_view run, std::string_view message) {
  const int sender = run.empty() ? -1 : NewDatagramSocket();
  if (sender < 0) return;
  const sockaddr_un address = AddressOfRun(run);
  sendto(sender, message.data(), message.size(), MSG_NOSIGNAL,
         reinterpret_cast<const sockaddr*>(&address), sizeof address);
  close(sender);
}

TroubleLine::TroubleLine(std::string_view run) : socket_(NewDatagramSocket()) {
  if (socket_ < 0) return;
  const sockaddr_un address = AddressOfRun(run);
  if (bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    close(std::exchange(socket_, -1));
  }
}

TroubleLine::~TroubleLine() {
  if (socket_ >= 0) close(socket_);
}

std::vector<std::string> TroubleLine::Receive() const {
  constexpr size_t kMostMessages = 1024;
  std::vector<std::string> messages;
  std::array<char, 8192> buffer;
  while (socket_ >= 0 && messages.size() < kMostMessages) {
    const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
    if (size < 0) break;
    messages.emplace_back(buffer.data(), size);
  }
  return messages;
}

}  // namespace weft
