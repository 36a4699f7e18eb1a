#ifndef WEFT_AGENT_LEDGER_THINNING_H_
#define WEFT_AGENT_LEDGER_THINNING_H_

#include <cstddef>
#include <deque>
#include <memory_resource>
#include <vector>

#include "agent/ledger/account.h"
#include "agent/ledger/lane.h"
#include "agent/ledger/random.h"

namespace weft::agent {

// Drops records at random until about `target` are left, and raises the weights of those kept so
// that every estimate stays unbiased. The rows with the most records give first, and a large
// object is likelier to stay than a small one. The dropped handles are added to `released`.
void Thin(size_t target, std::pmr::deque<Record>& records, std::vector<Account>& accounts,
          Random& random, std::pmr::deque<Handle>& released);

// About `most` of the records, reweighed. The rows that have the most
// give way.
std::vector<Record> Subsample(size_t most, const std::pmr::deque<Record>& records, size_t accounts,
                              Random& random);

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_THINNING_H_
