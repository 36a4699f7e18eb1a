#ifndef WEFT_REPORT_DIFF_DIFF_REPORT_H_
#define WEFT_REPORT_DIFF_DIFF_REPORT_H_

#include <cstddef>
#include <string>

#include "report/diff/diff.h"

namespace weft {

// For a terminal. It stops after `limit` sites and says how many it left out.
std::string TextDiff(const Diff& diff, size_t limit);

// The document `weft-diff`, which docs/commands.md describes.
std::string JsonDiff(const Diff& diff);

}  // namespace weft

#endif  // WEFT_REPORT_DIFF_DIFF_REPORT_H_
