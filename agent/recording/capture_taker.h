#ifndef WEFT_AGENT_RECORDING_CAPTURE_TAKER_H_
#define WEFT_AGENT_RECORDING_CAPTURE_TAKER_H_

#include <jni.h>

#include <string>
#include <string_view>
#include <utility>

#include "agent/census/census_taker.h"
#include "agent/resources/resource_watch.h"
#include "agent/tracking/tracking.h"
#include "agent/weaving/weaving.h"
#include "capture/capture.h"

namespace weft::agent {

// Asks each part of the agent for its share of a capture.
class CaptureTaker {
 public:
  CaptureTaker(Weaving& weaving, Tracking& tracking, CensusTaker& censuses,
               ResourceWatch& resources);

  // For every capture. Only while the agent starts.
  void AddNote(std::string note) { constant_.notes.push_back(std::move(note)); }

  // As things stand. It needs no JNI, no collection and no room in the Java heap.
  Capture Take(std::string_view reason) { return Complete(TakeRows(), reason); }
  // Collects first, so that the rows' live figures hold no garbage, and takes a census. A dump of a
  // large heap after an attach does not collect.
  Capture CollectAndTake(JNIEnv* jni, std::string_view reason);
  // The same without a census.
  Capture CollectAndCount(JNIEnv* jni);

  bool HasSeenScope() { return weaving_.sites.HasSeenScope(); }

 private:
  Capture TakeRows();
  Capture Complete(Capture capture, std::string_view reason);
  bool IsCollectionTooDear(JNIEnv* jni) const;
  // Returns whether a full collection ran.
  bool Collect(JNIEnv* jni, std::string_view reason, bool for_rows);

  const Host& host_;
  const Config& config_;
  Weaving& weaving_;
  Tracking& tracking_;
  CensusTaker& censuses_;
  ResourceWatch& resources_;
  Capture constant_;  // What is the same in every capture.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RECORDING_CAPTURE_TAKER_H_
