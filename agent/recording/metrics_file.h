#ifndef WEFT_AGENT_RECORDING_METRICS_FILE_H_
#define WEFT_AGENT_RECORDING_METRICS_FILE_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "capture/capture.h"

namespace weft::agent {

// The Prometheus text that lies beside a JVM's capture for as long as the JVM is watched. It is for
// one thread at a time.
class MetricsFile {
 public:
  MetricsFile(std::string folder, int64_t start_ms);

  // Judges the capture, so it is not for the program's threads. It never throws: if it fails, the
  // last text stays, and the first failure is told.
  void Replace(const Capture& capture) noexcept;
  // A collector would otherwise serve the last verdict for ever.
  void Remove() const;

 private:
  absl::Status Write(const std::string& text) const;

  const std::string folder_;
  const std::string path_;
  bool tidied_ = false;
  bool failed_ = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RECORDING_METRICS_FILE_H_
