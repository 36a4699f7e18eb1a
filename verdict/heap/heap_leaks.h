#ifndef WEFT_VERDICT_HEAP_HEAP_LEAKS_H_
#define WEFT_VERDICT_HEAP_HEAP_LEAKS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"
#include "verdict/series/growth.h"
#include "verdict/series/history.h"
#include "verdict/series/ownership.h"

// What the censuses up to one of them show.
namespace weft::verdict {

// The JDK and frameworks keep a little about each class that loads. A class that leaks with its
// loader takes several times as much.
inline constexpr int64_t kBytesPerClass = 1024;

// The outermost of some structures that grow.
struct Head {
  int64_t node = 0;
  Growth growth;
  std::string holder;
};

struct Findings {
  // Where something grew, and how.
  struct Trace {
    Key key = 0;
    bool in_local = false;   // Its path starts in a local variable.
    int64_t growing_ms = 0;  // For how long it was seen to grow.
    double pace = 0;         // Entries a second.
  };

  struct Finding {
    Leak leak;
    Trace trace;
  };

  // What grows, though not steadily.
  struct Doubt {
    std::string subject;
    Trace trace;
  };

  std::vector<Finding> findings;
  std::vector<Excused> excused;
  std::vector<Doubt> unclear;
};

// Why a spec lets this holder grow, as a clause.
std::optional<std::string> Accepting(const Capture& capture, std::string_view holder);

// `long_enough` says whether the series can show a trend. Without one, only a full heap is
// evidence.
Findings FindHeapLeaks(const Capture& capture, const History& history, const Ownership& ownership,
                       size_t last, bool long_enough);

// The findings on structures that are known to leak.
Findings DescribeHeapLeaks(const Capture& capture, const History& history,
                           const Ownership& ownership, std::vector<Head> heads);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_HEAP_HEAP_LEAKS_H_
