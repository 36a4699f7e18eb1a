#include "specs/config/config.h"

#include <algorithm>

#include "specs/glob.h"

namespace weft {

bool Injection::MatchesType(std::string_view type) const {
  return types.empty() || std::any_of(types.begin(), types.end(), [&](const std::string& glob) {
           return GlobMatches(glob, type);
         });
}

}  // namespace weft
