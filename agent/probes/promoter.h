#ifndef WEFT_AGENT_PROBES_PROMOTER_H_
#define WEFT_AGENT_PROBES_PROMOTER_H_

#include <cstdint>
#include <mutex>

#include "agent/ledger/ledger.h"
#include "agent/probes/resting_rows.h"
#include "agent/rows/rows.h"
#include "agent/samples/heap_sampler.h"
#include "agent/weaving/weaving.h"

namespace weft::agent {

// Promotes a row that has become busy: gives it a cell, so that its probes count without native
// code, and chooses the cheapest way in which its live objects can still be known.
class Promoter {
 public:
  Promoter(Weaving& weaving, const HeapSampler& sampler, Ledger& ledger, RestingRows& resting)
      : weaving_(weaving), sampler_(sampler), ledger_(ledger), resting_(resting) {}

  // Native code has counted the row's object of this number.
  void AfterObject(TrackedRow& row, int64_t ordinal);
  // A row that has a cell has reached this count.
  void AfterSample(TrackedRow& row, int64_t count);

  // A class that differs from the metadata is loading, and may keep what was proved frame-local.
  void DistrustMetadata(Rows& rows);

 private:
  void StartTrial(TrackedRow& row, int64_t count) const;
  // Gives the row a cell, and with `settle` chooses for good how its liveness is known.
  void Promote(TrackedRow& row, int64_t count, bool settle);
  void ChooseLiveness(TrackedRow& row, int64_t count) const;
  Escape EscapeOf(const TrackedRow& row) const;
  bool IsHot(const TrackedRow& row, int64_t count) const;

  Weaving& weaving_;
  const HeapSampler& sampler_;
  Ledger& ledger_;
  RestingRows& resting_;
  std::mutex promoting_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_PROBES_PROMOTER_H_
