#ifndef WEFT_AGENT_INJECT_NEAREST_SITES_H_
#define WEFT_AGENT_INJECT_NEAREST_SITES_H_

#include <string>
#include <vector>

#include "capture/capture.h"
#include "specs/config/config.h"

namespace weft {

// Up to three of `places` that the author of `pattern` most likely meant, best first, each written
// as a pattern: `a.B:48`, or `a.B#open` where there is no line.
std::vector<std::string> NearestSites(const SitePattern& pattern,
                                      const std::vector<SitePlace>& places);

}  // namespace weft

#endif  // WEFT_AGENT_INJECT_NEAREST_SITES_H_
