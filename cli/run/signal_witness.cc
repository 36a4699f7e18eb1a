#include "cli/run/signal_witness.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/files/files.h"

namespace weft {
namespace {

constexpr absl::Duration kSendersPace = absl::Milliseconds(250);

// Those of `watched` that wait for the process.
sigset_t PendingIn(pid_t pid, const sigset_t& watched) {
  constexpr std::string_view kKey = "\nShdPnd:";
  const std::string status =
      ReadFileStart(absl::StrCat("/proc/", pid, "/status"), 1 << 20).value_or("");
  const size_t at = status.find(kKey);
  uint64_t bits = at == status.npos ? 0 : std::strtoull(&status[at + kKey.size()], nullptr, 16);
  sigset_t pending;
  sigemptyset(&pending);
  for (int number = 1; bits != 0; ++number, bits >>= 1) {
    if ((bits & 1) != 0 && sigismember(&watched, number) == 1) sigaddset(&pending, number);
  }
  return pending;
}

bool IsEmptySet(const sigset_t& signals) {
  for (int number = 1; number < NSIG; ++number) {
    if (sigismember(&signals, number) == 1) return false;
  }
  return true;
}

void DiscardOwn(const sigset_t& signals) {
  const timespec at_once{};
  while (sigtimedwait(&signals, nullptr, &at_once) > 0) continue;
}

void Dismiss(pid_t pid, int input) {
  if (input >= 0) close(input);
  if (pid == 0) return;
  kill(pid, SIGKILL);
  waitpid(pid, nullptr, 0);
}

}  // namespace

SignalWitness::SignalWitness(const sigset_t& watched) : watched_(watched) { Start(); }

SignalWitness::~SignalWitness() {
  DiscardOwn(PendingIn(pid_, watched_));
  Dismiss(pid_, input_);
}

void SignalWitness::Start() {
  pid_ = 0;
  input_ = -1;
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const std::array<char*, 2> arguments = {const_cast<char*>("cat"), nullptr};
  if (posix_spawn(&pid_, "/bin/cat", &actions, &attributes, arguments.data(), environ) != 0 &&
      posix_spawnp(&pid_, "cat", &actions, &attributes, arguments.data(), environ) != 0) {
    pid_ = 0;
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  input_ = ends[1];
}

bool SignalWitness::AlsoGot(int number) {
  constexpr absl::Duration kStep = absl::Milliseconds(5);
  for (absl::Duration waited; pid_ != 0 && waited <= kSendersPace; waited += kStep) {
    const sigset_t pending = PendingIn(pid_, watched_);
    if (sigismember(&pending, number) == 1) {
      Clear();
      return true;
    }
    absl::SleepFor(kStep);
  }
  return false;
}

// Another process's pending signals cannot be cleared, so the child is replaced. The next one
// starts first, so that no signal goes unwitnessed.
void SignalWitness::Clear() {
  if (IsEmptySet(PendingIn(pid_, watched_))) return;
  const pid_t earlier = pid_;
  const int earlier_input = input_;
  Start();
  DiscardOwn(PendingIn(earlier, watched_));
  Dismiss(earlier, earlier_input);
}

}  // namespace weft
