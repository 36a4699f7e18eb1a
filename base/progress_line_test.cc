#include "base/progress_line.h"

#include <gtest/gtest.h>

#include <sstream>
#include <string>

namespace weft {
namespace {

TEST(ProgressLine, IsSilentForQuickWorkAndLeavesNothingOnATerminal) {
  const auto shown = [](bool terminal) {
    std::ostringstream out;
    const ProgressLine::Clock::time_point start;
    {
      ProgressLine line(out, terminal, start);
      for (const int ms : {100, 2000, 2500})
        line.Show(std::to_string(ms), start + std::chrono::milliseconds(ms));
    }
    return out.str();
  };
  EXPECT_EQ(shown(false), "weft: 2000\n");
  EXPECT_EQ(shown(true), "\r\033[Kweft: 2000\r\033[Kweft: 2500\r\033[K");
}

}  // namespace
}  // namespace weft
