#include "agent/ledger/account.h"

#include <algorithm>

namespace weft::agent {
namespace {

void Append(std::vector<Period>& history, const Period& period) {
  if (history.empty() || history.back().generation != period.generation) {
    // Growth by doubling would leave half of the agent's largest structure empty.
    if (history.size() == history.capacity()) history.reserve(history.size() * 5 / 4 + 1);
    history.push_back(period);
    return;
  }
  history.back().allocated += period.allocated;
  history.back().freed += period.freed;
  history.back().live_bytes = period.live_bytes;
}

}  // namespace

void Account::Close(int64_t generation) {
  if (current.allocated == 0 && current.freed == 0) return;
  Append(history, {generation, current.allocated, current.freed, std::max(live_bytes, 0.0)});
  current = {};
}

void Account::Regroup(const Timeline& timeline) {
  std::vector<Period> merged;
  merged.reserve(history.size());
  for (Period period : history) {
    period.generation = timeline.spans()[timeline.IndexOf(period.generation)].first;
    Append(merged, period);
  }
  history.swap(merged);
}

}  // namespace weft::agent
