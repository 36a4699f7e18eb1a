#ifndef WEFT_AGENT_LEDGER_ACCOUNT_H_
#define WEFT_AGENT_LEDGER_ACCOUNT_H_

#include <cstdint>
#include <vector>

#include "agent/ledger/lane.h"
#include "agent/ledger/tally.h"
#include "agent/ledger/timeline.h"

namespace weft::agent {

// A Horvitz-Thompson sum: what some records stand for, and the variance of that estimate.
struct WeightedSum {
  void Add(double weight, double value) {
    total += weight * value;
    variance += weight * (weight - 1) * value * value;
  }

  double total = 0;
  double variance = 0;
};

struct Population {
  void Add(const Record& record) {
    if (record.weight == 1) [[likely]] {
      objects.total += 1;
      bytes.total += record.Bytes();
      return;
    }
    objects.Add(record.weight, 1);
    bytes.Add(record.weight, record.Bytes());
  }

  WeightedSum objects;
  WeightedSum bytes;
};

// One row in one span of generations.
struct Period {
  int64_t generation = 0;
  double allocated = 0;
  double freed = 0;
  double live_bytes = 0;
};

// The part of a row that the ledger keeps, under its lock.
struct Account {
  // Adds the current period to the history, if anything happened in it.
  void Close(int64_t generation);
  // Follows a merge of old spans.
  void Regroup(const Timeline& timeline);

  Tally* tally = nullptr;
  bool counted_by_records = false;  // The tally's.
  Population allocated;
  int64_t in_cells = 0;  // How many of those the cells had counted, when last read.
  Population dead;
  double live_bytes = 0;
  double largest_sampled_bytes = 0;
  Period current;
  std::vector<Period> history;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_ACCOUNT_H_
