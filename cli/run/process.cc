#include "cli/run/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "cli/run/signal_witness.h"

namespace weft {
namespace {

// All but those that stop and continue a job, which must act on this process for its shell to see.
sigset_t AwaitedSignals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int number : {SIGKILL, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT}) {
    sigdelset(&signals, number);
  }
  return signals;
}

// The terminal sends its keys' signals to the whole process group, witness or no witness.
bool CameFromKeyboard(const siginfo_t& signal) {
  return signal.si_code == SI_KERNEL && (signal.si_signo == SIGINT || signal.si_signo == SIGQUIT);
}

// As SIGPIPE is, and SIGXFSZ, when one of our own writes fails.
bool IsOurOwnDoing(const siginfo_t& signal) {
  return signal.si_code == SI_USER && signal.si_pid == getpid();
}

std::vector<char*> Pointers(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> Environment(const std::vector<std::string>& variables) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& variable : variables) {
    const std::string name = variable.substr(0, variable.find('=') + 1);
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(name); });
    entries.push_back(variable);
  }
  return entries;
}

void Redirect(const Surroundings& surroundings, posix_spawn_file_actions_t& actions) {
  if (surroundings.output.empty()) return;
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, surroundings.output.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
  if (surroundings.errors_too)
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
}

}  // namespace

absl::StatusOr<Child> Child::Start(const std::vector<std::string>& command,
                                   const Surroundings& surroundings) {
  const std::vector<char*> arguments = Pointers(command);
  const std::vector<std::string> environment = Environment(surroundings.variables);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  Redirect(surroundings, actions);

  Child child;
  std::signal(SIGCHLD, SIG_DFL);  // If it stayed ignored, the exit status would be lost.
  const sigset_t awaited = AwaitedSignals();
  sigprocmask(SIG_BLOCK, &awaited, &child.original_mask_);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &child.original_mask_);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawnp(&child.pid_, arguments[0], &actions, &attributes, arguments.data(),
                                 Pointers(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error == 0) return child;
  sigprocmask(SIG_SETMASK, &child.original_mask_, nullptr);
  return FileError(absl::StrCat("cannot run \"", command[0], "\""), error);
}

int Child::Wait() const {
  const sigset_t awaited = AwaitedSignals();
  sigset_t passed = awaited;
  sigdelset(&passed, SIGCHLD);
  int status = 0;
  for (SignalWitness witness(passed); waitpid(pid_, &status, WNOHANG) == 0;) {
    siginfo_t signal;
    const timespec idle = {.tv_sec = 1};
    const int number = sigtimedwait(&awaited, &signal, &idle);
    // A signal that only the witness got must not be taken for a later one of ours.
    if (number < 0 && errno == EAGAIN) witness.Clear();
    if (number < 0 || number == SIGCHLD || IsOurOwnDoing(signal)) continue;
    // A program that has left our group gets none of the group's signals.
    const bool has_it =
        getpgid(pid_) == getpgrp() && (witness.AlsoGot(number) || CameFromKeyboard(signal));
    if (!has_it) kill(pid_, number);
  }
  sigprocmask(SIG_SETMASK, &original_mask_, nullptr);
  return status;
}

std::string DescribeEnding(int wait_status) {
  return WIFEXITED(wait_status) ? absl::StrCat("exit status ", WEXITSTATUS(wait_status))
                                : absl::StrCat("signal ", WTERMSIG(wait_status));
}

void ExitLike(int wait_status) {
  if (WIFEXITED(wait_status)) std::exit(WEXITSTATUS(wait_status));
  const int number = WTERMSIG(wait_status);
  const rlimit no_core = {};  // Ours would overwrite the program's.
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(number, SIG_DFL);
  std::raise(number);
  std::exit(128 + number);
}

}  // namespace weft
