#ifndef WEFT_CLI_TOP_FRAME_H_
#define WEFT_CLI_TOP_FRAME_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "cli/top/window.h"
#include "report/report.h"
#include "report/words/colour.h"

namespace weft {

// What is known of a watched JVM.
struct Sight {
  int64_t pid = 0;
  std::string folder;
  std::optional<Report> report;  // Of its latest capture alone.
  absl::Status trouble;          // Why a newer one could not be read.
  bool ended = false;            // The JVM has, or Weft has detached.
};

// One screen of `weft top`. In a low window the holders give way first, and then the later
// verdicts.
std::string TopFrame(const Sight& sight, int64_t now_ms, Window window, Palette palette);

}  // namespace weft

#endif  // WEFT_CLI_TOP_FRAME_H_
