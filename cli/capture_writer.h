#ifndef WEFT_CLI_CAPTURE_WRITER_H_
#define WEFT_CLI_CAPTURE_WRITER_H_

#include <cstdint>
#include <string>

#include "absl/time/time.h"

namespace weft {

// The JVM that wrote a capture, as the file's name gives it.
struct CaptureWriter {
  int64_t pid = 0;
  absl::Time start;  // Of the agent, which is never before the process.
};

CaptureWriter WriterOf(const std::string& capture);

// False also for a JVM that cannot be seen from here, as in another container.
bool WriterIsRunning(const std::string& capture);

}  // namespace weft

#endif  // WEFT_CLI_CAPTURE_WRITER_H_
