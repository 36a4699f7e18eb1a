#ifndef WEFT_AGENT_RECORDING_RUN_MEMBER_H_
#define WEFT_AGENT_RECORDING_RUN_MEMBER_H_

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "capture/capture.h"

namespace weft::agent {

// This JVM's part in a run: its ties to the other JVMs, its pending file
// (capture/runs/jvm_files.h), and word to `weft run` if it leaves no capture. It prints nothing,
// and works without an agent.
class RunMember {
 public:
  // `run` is the option of that name. An agent that is attached has no ties to the JVM's launcher.
  RunMember(std::string out, std::string run, bool attached);

  int64_t start_ms() const { return start_ms_; }

  // Makes the pending file, unless it has been made or settled before.
  void MarkPending();
  bool may_mark() const { return state_ == State::kUnmarked; }
  // Removes it for good, since a capture now tells of the program.
  void Settle();
  // `what` follows "process N" in a sentence.
  void Fail(std::string_view what);

  // These are for one thread at a time. The first call of `Arrive` notes which JVMs are running,
  // and sets earlier runs aside. It reads the out folder, so it is not for the JVM's start.
  void Arrive();
  void Fill(Capture& capture) const;

 private:
  enum class State : uint8_t { kUnmarked, kPending, kSettled };

  const std::string out_;
  const int64_t start_ms_;
  const RunTies ties_;
  const std::string pending_;
  std::mutex marking_;
  std::atomic<State> state_ = State::kUnmarked;
  bool arrived_ = false;
  int64_t since_ms_;
  std::vector<std::string> notes_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RECORDING_RUN_MEMBER_H_
