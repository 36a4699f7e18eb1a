#ifndef WEFT_AGENT_LEDGER_ESTIMATE_H_
#define WEFT_AGENT_LEDGER_ESTIMATE_H_

#include <cstdint>
#include <map>

#include "agent/ledger/account.h"
#include "capture/capture.h"

namespace weft::agent {

// A row's records that are not yet freed.
struct Survivors {
  Population all;
  std::map<int64_t, double> born;  // By the first generation of a span.
};

// Turns what the ledger holds into a row's figures and their 99% bounds. `sampler_interval` is the
// most bytes that the JVM's heap sampler has been told to pass over between samples.
Row Estimate(const Account& account, const Survivors& survivors, double sampler_interval);

// A 99% score bound. The variance seen is too small just when the sample missed objects, so the
// bound allows for misses that would each have weighed `unit`. It holds for an empty sample too.
int64_t ErrorOf(double variance, double unit);

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_ESTIMATE_H_
