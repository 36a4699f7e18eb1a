#ifndef WEFT_AGENT_CENSUS_FEEDS_H_
#define WEFT_AGENT_CENSUS_FEEDS_H_

#include <jni.h>

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/ledger/ledger.h"
#include "agent/rows/rows.h"
#include "agent/samples/stacks.h"
#include "capture/heap_series.h"
#include "heap/walk/walk.h"

namespace weft::agent {

// The sampled objects that one census looks for. Where it meets one, that object's site and stack
// feed the node that it lies in.
class Samples {
 public:
  Samples(JNIEnv* jni, Ledger& ledger, Stacks& stacks);
  Samples(const Samples&) = delete;
  Samples& operator=(const Samples&) = delete;
  ~Samples() { ledger_.Unpin(); }

  std::span<const jweak> handles() const { return handles_; }

  // There is a place for each handle.
  void AddFeeds(std::span<const heap::SamplePlace> places, Snapshot& snapshot) const;
  // The reachable bytes of each account.
  absl::flat_hash_map<uint32_t, double> BytesByAccount(
      std::span<const heap::SamplePlace> places) const;

 private:
  Ledger& ledger_;
  const std::vector<Witness> witnesses_;
  const std::vector<Record> records_;
  std::vector<jweak> handles_;  // The records', then the witnesses'.
};

// Points `Stacks` at the rows whose objects are piling up, since only their callers will matter.
class StackFocus {
 public:
  StackFocus(Rows& rows, Stacks& stacks) : rows_(rows), stacks_(stacks) {}

  void Update(absl::flat_hash_map<uint32_t, double> bytes_by_account, int64_t uptime_ms);

 private:
  Rows& rows_;
  Stacks& stacks_;
  absl::flat_hash_map<uint32_t, double> before_;
  Random random_{1};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_FEEDS_H_
