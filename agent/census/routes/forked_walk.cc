#include "agent/census/routes/forked_walk.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <new>
#include <tuple>
#include <type_traits>

#include "base/system/system_calls.h"

namespace weft::agent {
namespace {

// Only the pages that are written take memory.
constexpr size_t kReplyBytes = 64 << 20;
constexpr unsigned kLongestWalkSeconds = 900;

// Copies an attempt to the reply, or back. Both sides are this very program.
template <bool kWrites>
class Reply {
 public:
  explicit Reply(char* start) : at_(start), end_(start + kReplyBytes) {}

  template <typename... T>
  void operator()(T&... values) {
    (Copy(values), ...);
  }

 private:
  void Copy(Attempt& it) {
    (*this)(it.ending, it.result.census, it.result.classes, it.result.samples);
  }
  void Copy(Census& it) { (*this)(it.steps, it.types, it.nodes, it.bounds); }
  void Copy(PathStep& it) { (*this)(it.name, it.kind); }
  void Copy(NodeBound& it) { (*this)(it.node, it.kind, it.limit, it.origin); }
  void Copy(ClassCount& it) { (*this)(it.name, it.objects, it.bytes); }

  template <typename T>
  void Copy(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      if (at_ + sizeof value > end_) throw std::bad_alloc();
      kWrites ? std::memcpy(at_, &value, sizeof value)
              : std::memcpy(static_cast<void*>(&value), at_, sizeof value);
      at_ += sizeof value;
    } else {
      size_t size = value.size();
      Copy(size);
      value.resize(size);
      for (auto& element : value) Copy(element);
    }
  }

  char* at_;
  const char* const end_;
};

char* MapReply() {
  void* const memory = mmap(nullptr, kReplyBytes + 1, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return static_cast<char*>(memory);
}

void LeaveTheProgramAlone(pid_t parent) {
  if (!CloseDescriptorsFrom(0, DescriptorTable::kShared)) {
    for (int file = 0; file < std::min<int64_t>(sysconf(_SC_OPEN_MAX), 1 << 20); ++file)
      close(file);
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  prctl(PR_SET_NAME, "weft census");
  const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  std::ignore = write(score, "1000", 4);
  // The JVM's handlers would write a crash report, and the kernel a core file.
  prctl(PR_SET_DUMPABLE, 0);
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int fatal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGALRM}) {
    std::signal(fatal, SIG_DFL);
    sigdelset(&blocked, fatal);
  }
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  alarm(kLongestWalkSeconds);
}

}  // namespace

ForkedWalk::ForkedWalk() : reply_(MapReply()) {}

ForkedWalk::~ForkedWalk() { munmap(reply_, kReplyBytes + 1); }

void ForkedWalk::Start(absl::FunctionRef<Attempt()> walk) {
  const pid_t parent = getpid();
  child_ = fork();
  if (child_ != 0) return;
  try {
    LeaveTheProgramAlone(parent);
    Attempt attempt = walk();
    Reply<true>{reply_}(attempt);
    reply_[kReplyBytes] = 1;
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

// The program may reap children itself, or have the kernel do so. So the reply's last byte says
// whether it is whole, and not the child's status.
Attempt ForkedWalk::Await() {
  while (waitpid(child_, nullptr, 0) < 0 && errno == EINTR) continue;
  Attempt attempt;
  if (reply_[kReplyBytes] == 1) Reply<false>{reply_}(attempt);
  return attempt;
}

}  // namespace weft::agent
