#ifndef WEFT_CLI_TOP_CAPTURE_FEED_H_
#define WEFT_CLI_TOP_CAPTURE_FEED_H_

#include <cstdint>
#include <string>

#include "capture/runs/signpost.h"
#include "cli/attach/jvm_process.h"
#include "cli/top/frame.h"

namespace weft {

// The latest capture of one running JVM, which must outlive this.
class CaptureFeed {
 public:
  CaptureFeed(const JvmProcess& jvm, const CaptureHome& home);

  // Reads the capture only if it has been replaced. The last report stays if that fails.
  void Refresh();
  const Sight& sight() const { return sight_; }

 private:
  absl::Status ReadIfNew();

  const JvmProcess& jvm_;
  const int64_t start_ms_;
  const int64_t seen_ms_;  // When the JVM was known to run.
  int64_t read_end_ms_ = -1;
  Sight sight_;
};

}  // namespace weft

#endif  // WEFT_CLI_TOP_CAPTURE_FEED_H_
