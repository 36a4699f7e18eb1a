#ifndef WEFT_AGENT_ASSERTIONS_LAB_H_
#define WEFT_AGENT_ASSERTIONS_LAB_H_

#include <jvmti.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "agent/assertions/listener.h"
#include "agent/census/census_taker.h"
#include "capture/capture.h"

namespace weft::agent {

// The parts of the agent that assertions use.
struct Equipment {
  const Host& host;
  const Config& config;
  Weaving& weaving;
  Generations& generations;
  ResourceWatch& resources;
  CensusTaker& censuses;
  Listener& listener;
};

// One experiment's censuses, as a capture. While it lives, every resource that is acquired is
// followed.
class Lab {
 public:
  // `accepted` has globs on holders and lines.
  Lab(JNIEnv* jni, const Equipment& equipment, const std::vector<std::string>& accepted);
  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;
  ~Lab() { equipment_.resources.TakeAll(false); }

  const Capture& capture() const { return capture_; }
  // The sample of a resource that came last before it.
  uint64_t start() const { return start_; }

  // Adds a census, which follows so many runs. A closed `log` tells it which lines feed its nodes.
  absl::Status Count(JNIEnv* jni, int64_t runs, const AllocationLog* log = nullptr);
  void DropLast();
  void KeepOnlyLast();
  // Beside those that it was made with, until the next call.
  void AlsoAccept(const std::vector<std::string>& globs);
  // Returns whether a full collection ran. Cleaners and finalizers get a moment for what it found.
  bool Collect(JNIEnv* jni) const;

  // Whether a class is the application's, by the code that has loaded so far.
  Listener::ClassTest IsApplications() const;
  // Reads the bounds and adding lines of the classes that loaded before the agent.
  void ReadCode(JNIEnv* jni, const Listener::ClassTest& wanted);

 private:
  void FillFacts();
  void AddFeeds(const AllocationLog& log, std::span<const heap::SamplePlace> places);

  const Equipment& equipment_;
  const uint64_t start_ = Acquisitions::NewestId();
  size_t always_accepted_ = 0;
  SourceList sources_;
  Capture capture_;
  absl::flat_hash_set<std::string> read_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_ASSERTIONS_LAB_H_
