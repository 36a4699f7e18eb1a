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

// As `Ledger::Pin` describes.
std::vector<std::vector<Handle>> ChooseHandles(const std::pmr::deque<Record>& records,
                                               size_t accounts, std::span<const Growth> rows,
                                               const Timeline& timeline, Random& random);

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_COHORTS_H_
