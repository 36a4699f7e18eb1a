#include "tests/bench/paused_jvm.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ctime>
#include <fstream>
#include <string_view>
#include <utility>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace weft::bench {
namespace {

int64_t Nanos(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

TimeStopped* ShareTimeStopped(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC, 0600);
  if (file < 0 || ftruncate(file, sizeof(TimeStopped)) != 0) Fail({"create", path});
  void* const memory =
      mmap(nullptr, sizeof(TimeStopped), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) Fail({"map", path});
  close(file);
  return static_cast<TimeStopped*>(memory);
}

double SecondsOfEndedChildren(pid_t pid) {
  constexpr int kChildUserTime = 13;  // Among the fields after the name. System time is next.
  std::string stat;
  std::getline(std::ifstream("/proc/" + std::to_string(pid) + "/stat"), stat);
  const std::vector<std::string> fields = absl::StrSplit(stat.substr(stat.rfind(')') + 2), ' ');
  return (std::stod(fields.at(kChildUserTime)) + std::stod(fields.at(kChildUserTime + 1))) /
         static_cast<double>(sysconf(_SC_CLK_TCK));
}

}  // namespace

PausedJvm::PausedJvm(Command command, const std::string& clock_library,
                     const std::filesystem::path& folder)
    : command_(std::move(command)), folder_(std::filesystem::absolute(folder)) {
  std::filesystem::create_directories(folder_);
  const std::filesystem::path shared = folder_ / "time-stopped";
  time_stopped_ = ShareTimeStopped(shared);
  std::array<int, 2> in{};
  std::array<int, 2> out{};
  if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0) Fail(command_);
  pid_ = fork();
  if (pid_ < 0) Fail(command_);
  if (pid_ == 0) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(in[0], STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    setenv("LD_PRELOAD", clock_library.c_str(), 1);
    setenv(kTimeStoppedVariable, shared.c_str(), 1);
    const std::vector<char*> arguments = ArgumentsOf(command_);
    if (chdir(folder_.c_str()) == 0) execvp(arguments[0], arguments.data());
    _exit(1);
  }
  close(in[0]);
  close(out[1]);
  requests_ = in[1];
  answers_ = fdopen(out[0], "r");
  ReadAnswer();
  Stop();
}

PausedJvm::~PausedJvm() {
  close(requests_);
  Continue();
  while (std::fgetc(answers_) != EOF) continue;
  int status = 1;
  waitpid(pid_, &status, 0);
  if (status != 0) Fail(command_);
  std::fclose(answers_);
  munmap(time_stopped_, sizeof(TimeStopped));
  std::filesystem::remove_all(folder_);
}

PausedJvm::Answer PausedJvm::Ask(const std::string& request) {
  if (dprintf(requests_, "%s\n", request.c_str()) < 0) Fail(command_);
  const int64_t started = Nanos(CLOCK_MONOTONIC);
  Continue();
  Answer answer{ReadAnswer()};
  answer.seconds = static_cast<double>(Nanos(CLOCK_MONOTONIC) - started) / 1e9;
  Stop();
  return answer;
}

double PausedJvm::CpuSeconds() const {
  clockid_t clock = 0;
  if (clock_getcpuclockid(pid_, &clock) != 0) Fail(command_);
  return static_cast<double>(Nanos(clock)) / 1e9 + SecondsOfEndedChildren(pid_);
}

// Agents print lines of their own.
std::string PausedJvm::ReadAnswer() {
  std::array<char, 4096> buffer{};
  while (std::fgets(buffer.data(), buffer.size(), answers_) != nullptr) {
    std::string_view line = buffer.data();
    if (absl::ConsumePrefix(&line, "ANSWER ")) return std::string(absl::StripSuffix(line, "\n"));
  }
  Fail(command_);
}

void PausedJvm::Stop() {
  kill(-pid_, SIGSTOP);
  int status = 0;
  if (waitpid(pid_, &status, WUNTRACED) != pid_ || !WIFSTOPPED(status)) Fail(command_);
  stopped_at_ = Nanos(CLOCK_MONOTONIC);
  stopped_at_coarse_ = Nanos(CLOCK_MONOTONIC_COARSE);
}

void PausedJvm::Continue() {
  time_stopped_->fine += Nanos(CLOCK_MONOTONIC) - stopped_at_;
  time_stopped_->coarse += Nanos(CLOCK_MONOTONIC_COARSE) - stopped_at_coarse_;
  kill(-pid_, SIGCONT);
}

}  // namespace weft::bench
