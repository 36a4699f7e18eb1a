// A library to preload, under which no time passes for a process while it is stopped.
//
// Agents pace samples and censuses by the clock. One that ran for a fifth of the time would
// otherwise do five times as much of that for each piece of the program's work.
//
// Clocks are set back and deadlines forward. A wait for a duration, such as `nanosleep`, still
// counts the time stopped, so it can end early once in each turn.
#include "tests/bench/own_clock.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace weft::bench {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;

constinit const TimeStopped kNever{};
constinit const TimeStopped* stopped = &kNever;

[[gnu::constructor]] void MapTimeStopped() {
  const char* const path = std::getenv(kTimeStoppedVariable);
  if (path == nullptr) return;
  const int file = open(path, O_RDONLY);
  if (file < 0) std::abort();
  void* const memory = mmap(nullptr, sizeof(TimeStopped), PROT_READ, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) std::abort();
  close(file);
  stopped = static_cast<const TimeStopped*>(memory);
}

// The C library's function that `kOurs` stands in for.
template <auto kOurs>
auto Original(const char* name) {
  static constinit std::atomic<void*> found = nullptr;
  if (found == nullptr) found = dlsym(RTLD_NEXT, name);
  return reinterpret_cast<decltype(kOurs)>(found.load());
}

const std::atomic<int64_t>& LagOf(clockid_t clock) {
  switch (clock) {
    case CLOCK_REALTIME:
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_RAW:
    case CLOCK_BOOTTIME:
      return stopped->fine;
    case CLOCK_REALTIME_COARSE:
    case CLOCK_MONOTONIC_COARSE:
      return stopped->coarse;
    default:
      return kNever.fine;
  }
}

timespec Shifted(const timespec& time, int64_t nanos) {
  const int64_t sum = time.tv_nsec + nanos;
  const int64_t rest = (sum % kNanosPerSecond + kNanosPerSecond) % kNanosPerSecond;
  return {time.tv_sec + (sum - rest) / kNanosPerSecond, rest};
}

// Returns the error of `wait`, or `if_early` if it timed out and the process was stopped meanwhile.
int WaitOnce(const timespec& deadline, int if_early, auto wait) {
  const int64_t lag = stopped->fine;
  const timespec real = Shifted(deadline, lag);
  const int error = wait(&real);
  return error == ETIMEDOUT && stopped->fine != lag ? if_early : error;
}

// To wait again could miss a signal, so an early end is passed off as a spurious wake-up.
int WaitForCondition(const timespec& deadline, auto wait) { return WaitOnce(deadline, 0, wait); }

int WaitToAcquire(const timespec& deadline, auto wait) {
  constexpr int kEarly = -1;
  int error = kEarly;
  while (error == kEarly) error = WaitOnce(deadline, kEarly, wait);
  return error;
}

int WaitForSemaphore(const timespec& deadline, auto wait) {
  const int error =
      WaitToAcquire(deadline, [&](const timespec* real) { return wait(real) == 0 ? 0 : errno; });
  if (error == 0) return 0;
  errno = error;
  return -1;
}

}  // namespace
}  // namespace weft::bench

using namespace weft::bench;

extern "C" {

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const std::atomic<int64_t>& lag = LagOf(clock);
  while (true) {
    const int64_t before = lag;
    if (Original<clock_gettime>("clock_gettime")(clock, time) != 0) return -1;
    if (lag != before) continue;
    *time = Shifted(*time, -before);
    return 0;
  }
}

int gettimeofday(timeval* time, struct timezone*) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  *time = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

// JDK 8 and 11 look for `clock_gettime` in librt alone. They get the whole program in its place.
void* dlopen(const char* file, int mode) noexcept {
  const bool is_librt = file != nullptr && std::strcmp(file, "librt.so.1") == 0;
  return Original<dlopen>("dlopen")(is_librt ? nullptr : file, mode);
}

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                           const timespec* deadline) {
  return WaitForCondition(*deadline, [&](const timespec* real) {
    return Original<pthread_cond_timedwait>("pthread_cond_timedwait")(condition, mutex, real);
  });
}

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                           const timespec* deadline) {
  return WaitForCondition(*deadline, [&](const timespec* real) {
    return Original<pthread_cond_clockwait>("pthread_cond_clockwait")(condition, mutex, clock,
                                                                      real);
  });
}

int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                            const timespec* deadline) noexcept {
  return WaitToAcquire(*deadline, [&](const timespec* real) {
    return Original<pthread_mutex_clocklock>("pthread_mutex_clocklock")(mutex, clock, real);
  });
}

int sem_timedwait(sem_t* semaphore, const timespec* deadline) {
  return WaitForSemaphore(*deadline, [&](const timespec* real) {
    return Original<sem_timedwait>("sem_timedwait")(semaphore, real);
  });
}

int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* deadline) {
  return WaitForSemaphore(*deadline, [&](const timespec* real) {
    return Original<sem_clockwait>("sem_clockwait")(semaphore, clock, real);
  });
}

}  // extern "C"
