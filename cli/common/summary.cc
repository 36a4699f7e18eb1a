#include "cli/common/summary.h"

#include "absl/strings/str_cat.h"
#include "base/escaping.h"
#include "cli/common/agent_launch.h"
#include "report/formats/text_report.h"

namespace weft {

std::string Summary(const Report& report, std::string_view input, std::string_view sites,
                    Palette palette, bool with_heap) {
  std::string next = absl::StrCat("weft report ", QuoteWord(input));
  if (!sites.empty()) absl::StrAppend(&next, " --sites ", QuoteWord(sites));
  return absl::StrCat(TextSummary(report, palette, with_heap), "Next: ", Printable(next), "\n");
}

}  // namespace weft
