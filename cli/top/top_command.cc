#include "cli/top/top_command.h"

#include <unistd.h>

#include <iostream>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "cli/attach/attach_socket.h"
#include "cli/attach/jvm_process.h"
#include "cli/top/capture_feed.h"
#include "cli/top/frame.h"
#include "cli/top/screen.h"

namespace weft {
namespace {

constexpr int kRefreshMillis = 1000;

// The caller must be acting as the JVM's user.
absl::StatusOr<CaptureHome> FindCaptures(const JvmProcess& jvm) {
  std::string maps = jvm.maps;
  if (maps.empty()) {
    WEFT_ASSIGN_OR_RETURN(maps, AskForMaps(jvm));
  }
  if (std::optional<CaptureHome> home = ReadSignpost(maps)) return *std::move(home);
  return absl::FailedPreconditionError(
      absl::StrCat("Weft is not watching this JVM; start with: weft attach ", jvm.pid,
                   LoadedAgent(maps).empty()
                       ? ""
                       : "\nIf an earlier release of Weft is, give its out folder to weft report"));
}

// Until the user leaves, or the JVM is no longer watched.
void Follow(CaptureFeed& feed, Palette palette) {
  Screen screen;
  while (!feed.sight().ended) {
    screen.Show(TopFrame(feed.sight(), absl::ToUnixMillis(absl::Now()), Screen::Size(), palette));
    if (!screen.Wait(kRefreshMillis)) return;
    feed.Refresh();
  }
}

absl::Status Top(pid_t pid) {
  WEFT_ASSIGN_OR_RETURN(const JvmProcess jvm, JvmProcess::Inspect(pid));
  const ActingAs acting(jvm);
  WEFT_RETURN_IF_ERROR(acting.status());
  WEFT_ASSIGN_OR_RETURN(const CaptureHome home, FindCaptures(jvm));
  CaptureFeed feed(jvm, home);
  feed.Refresh();
  const Palette palette = Palette::For(STDOUT_FILENO);
  if (IsCapableTerminal(STDOUT_FILENO)) {
    Follow(feed, palette);
  } else {
    WEFT_RETURN_IF_ERROR(feed.sight().trouble);
  }
  // On a terminal, this is what stays in view.
  std::cout << TopFrame(feed.sight(), absl::ToUnixMillis(absl::Now()),
                        {.columns = Screen::Size().columns}, palette);
  return absl::OkStatus();
}

}  // namespace

absl::Status RunTop(const std::string& pid) {
  pid_t number = 0;
  if (!absl::SimpleAtoi(pid, &number) || number < 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("expected a JVM's process id, which jps lists, but got \"", pid, "\""));
  }
  return At(absl::StrCat("process ", number), Top(number));
}

}  // namespace weft
