#ifndef WEFT_AGENT_LEAKS_ATTRIBUTION_H_
#define WEFT_AGENT_LEAKS_ATTRIBUTION_H_

#include <span>
#include <vector>

#include "agent/leaks/holders.h"
#include "agent/ledger/cohorts.h"
#include "capture/capture.h"
#include "report/growth/growth.h"

namespace weft::agent {

// Shares a growing row out among its holders, since one line may feed several structures. There is
// a suspect for each structure that grew, and always at least one. `nodes` are those of `picks`.
std::vector<Suspect> Attribute(const Suspect& row, const Growth& growth,
                               std::span<const Pick> picks, std::span<const Node> nodes,
                               const Holders& holders);

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEAKS_ATTRIBUTION_H_
