#ifndef WEFT_AGENT_LEDGER_TIMELINE_H_
#define WEFT_AGENT_LEDGER_TIMELINE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "capture/capture.h"

namespace weft::agent {

// What the program did in a stretch of time.
struct Activity {
  bool allocated = false;
  int new_rows = 0;  // Sites that ran for the first time.
};

// The generations so far, in a bounded number of spans that widen with age, and a finer clock by
// which objects are dated.
//
// That clock measures work. It moves with time and with collections, but stands nearly still while
// the program is idle, or is warming up by running code for the first time.
class Timeline {
 public:
  static constexpr size_t kMostSpans = 128;
  static constexpr int64_t kMillisPerTick = 10;

  int64_t current() const { return spans_.back().first; }
  uint32_t tick() const { return tick_; }
  int64_t work_ms() const { return tick_ * kMillisPerTick; }
  int64_t settled_collections() const { return settled_collections_; }

  void Pass(Activity activity, int64_t now_ms);
  // Ends the current span and starts `generation`. Returns whether old spans were merged.
  bool Advance(int64_t generation, int64_t now_ms);

  // The position of the span that holds `generation`.
  size_t IndexOf(int64_t generation) const;
  const GenerationSpan& SpanAt(uint32_t tick) const;
  const std::vector<GenerationSpan>& spans() const { return spans_; }

 private:
  void AddTicks(int64_t ticks);
  void MergeOnePair();

  std::vector<GenerationSpan> spans_ = {{}};
  std::vector<uint32_t> first_ticks_ = {0};
  uint32_t tick_ = 0;
  int64_t active_at_ms_ = 0;
  int64_t settled_ms_ = 0;
  int64_t settled_collections_ = 0;
  int new_rows_in_generation_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_TIMELINE_H_
