#ifndef WEFT_AGENT_LEDGER_COHORTS_H_
#define WEFT_AGENT_LEDGER_COHORTS_H_

#include <cstddef>
#include <deque>
#include <memory_resource>
#include <span>
#include <vector>

#include "agent/ledger/account.h"
#include "agent/ledger/lane.h"
#include "agent/ledger/random.h"
#include "agent/ledger/timeline.h"
#include "report/growth/growth.h"

// The ledger's live records, seen by when in the run they were born.
namespace weft::agent {

RunHistory HistoryOf(const std::pmr::deque<Record>& records, const std::vector<Account>& accounts,
                     const Timeline& timeline);

// A live object for the heap walk to look for.
struct Pick {
  Handle handle = nullptr;
  int cohort = 0;
  double chance = 1;  // With which each followed object of its part was picked.
  // What it stands for.
  double objects = 1;
  double bytes = 0;
};

// For each of `rows`: its largest object if it is a `buffer`, else a random few from every part.
std::vector<std::vector<Pick>> ChoosePicks(const std::pmr::deque<Record>& records, size_t accounts,
                                           std::span<const Growth> rows, const Timeline& timeline,
                                           Random& random);

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_COHORTS_H_
