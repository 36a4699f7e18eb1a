#include "cli/top/screen.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/files/pending_file.h"

namespace weft {
namespace {

// The alternate screen, without a cursor and without wrapping; and back.
constexpr std::string_view kEnterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view kLeaveScreen = "\x1b[?7h\x1b[?25h\x1b[?1049l";

}  // namespace

Screen::Screen() {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGTSTP, SIGWINCH}) {
    sigaddset(&held, signal);
  }
  // In the background this stops the process, which must still be open to signals then.
  tcdrain(STDOUT_FILENO);
  signals_ = signalfd(-1, &held, SFD_CLOEXEC);
  sigprocmask(SIG_BLOCK, signals_ >= 0 ? &held : nullptr, &mask_before_);
  Enter();
}

Screen::~Screen() {
  Leave();
  if (signals_ >= 0) close(signals_);
  sigprocmask(SIG_SETMASK, &mask_before_, nullptr);
}

void Screen::Enter() {
  if (termios mode = {}; tcgetattr(STDIN_FILENO, &mode) == 0) {
    keyboard_before_ = mode;
    mode.c_lflag &= ~(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  }
  WriteAll(STDOUT_FILENO, kEnterScreen);
}

void Screen::Leave() {
  WriteAll(STDOUT_FILENO, kLeaveScreen);
  if (keyboard_before_) tcsetattr(STDIN_FILENO, TCSANOW, &*keyboard_before_);
}

Window Screen::Size() {
  winsize size = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
    return {};
  return {size.ws_col, size.ws_row};
}

// Each line is cleared before it is written, since clearing after a full one would take its last
// character. A line end in the last row would scroll.
void Screen::Show(std::string_view frame) const {
  const std::string_view lines = absl::StripSuffix(frame, "\n");
  const size_t last = lines.rfind('\n') + 1;
  WriteAll(
      STDOUT_FILENO,
      absl::StrCat("\x1b[H\x1b[K", absl::StrReplaceAll(lines.substr(0, last), {{"\n", "\n\x1b[K"}}),
                   "\x1b[J", lines.substr(last)));
}

bool Screen::Wait(int millis) {
  pollfd sources[] = {{signals_, POLLIN}, {keyboard_before_ ? STDIN_FILENO : -1, POLLIN}};
  if (poll(sources, std::size(sources), millis) <= 0) return true;
  signalfd_siginfo arrived = {};
  if (sources[0].revents == 0) return ReadKeys();
  if (read(signals_, &arrived, sizeof arrived) > 0 && arrived.ssi_signo != SIGWINCH)
    RaiseOffScreen(static_cast<int>(arrived.ssi_signo));
  return true;
}

// It returns if the signal only stops the process, or is ignored.
void Screen::RaiseOffScreen(int signal) {
  Leave();
  sigset_t held;
  sigprocmask(SIG_SETMASK, &mask_before_, &held);
  raise(signal);
  tcdrain(STDOUT_FILENO);
  sigprocmask(SIG_SETMASK, &held, nullptr);
  Enter();
}

bool Screen::ReadKeys() const {
  char keys[64];
  const ssize_t count = read(STDIN_FILENO, keys, sizeof keys);
  return count > 0 && std::string_view(keys, count).find_first_of("qQ") == std::string_view::npos;
}

}  // namespace weft
