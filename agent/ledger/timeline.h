#ifndef WEFT_AGENT_LEDGER_TIMELINE_H_
#define WEFT_AGENT_LEDGER_TIMELINE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "report/capture.h"

namespace weft::agent {

// The generations so far, in a bounded number of spans that widen with age.
class Timeline {
 public:
  static constexpr size_t kMostSpans = 128;

  int64_t current() const { return spans_.back().first; }

  // Ends the current span and starts `generation`. Returns whether old spans were merged.
  bool Advance(int64_t generation, int64_t now_ms);

  // The position of the span that holds `generation`.
  size_t IndexOf(int64_t generation) const;
  const std::vector<GenerationSpan>& spans() const { return spans_; }

 private:
  void MergeOnePair();

  std::vector<GenerationSpan> spans_ = {{}};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_TIMELINE_H_
