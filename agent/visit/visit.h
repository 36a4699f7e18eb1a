#ifndef WEFT_AGENT_VISIT_VISIT_H_
#define WEFT_AGENT_VISIT_VISIT_H_

#include <atomic>
#include <chrono>
#include <thread>

namespace weft::agent {

// Counts the threads that are inside the agent, so that what they can no longer reach may be freed.
class Visitors {
 public:
  // Before the first thing is published that will be freed. Until then a visit costs nothing.
  static void StartCounting() { counting_ = true; }

  // True if there was a moment without any. Whoever came later sees what was published before.
  static bool AwaitNone(std::chrono::milliseconds patience) {
    const auto give_up = std::chrono::steady_clock::now() + patience;
    while (inside_ > 0) {
      if (std::chrono::steady_clock::now() >= give_up) return false;
      std::this_thread::yield();
    }
    return true;
  }

 private:
  template <typename T>
  friend class Visit;

  static inline std::atomic<bool> counting_ = false;
  alignas(64) static inline std::atomic<int> inside_ = 0;
};

// What `published` points to, which is not freed while the visit lasts. It may be null.
template <typename T>
class Visit {
 public:
  explicit Visit(const std::atomic<T*>& published)
      : host_(published), counted_(Visitors::counting_) {
    if (!counted_) return;
    ++Visitors::inside_;
    host_ = published;
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() {
    if (counted_) --Visitors::inside_;
  }

  explicit operator bool() const { return host_ != nullptr; }
  T& operator*() const { return *host_; }
  T* operator->() const { return host_; }

 private:
  T* host_;  // Read first: what was published before the counting began is never freed.
  const bool counted_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_VISIT_VISIT_H_
