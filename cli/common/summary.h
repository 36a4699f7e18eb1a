#ifndef WEFT_CLI_COMMON_SUMMARY_H_
#define WEFT_CLI_COMMON_SUMMARY_H_

#include <string>
#include <string_view>

#include "report/report.h"
#include "report/words/colour.h"

namespace weft {

// A few lines about `report`, then the command that shows all of `input`, a folder or a capture.
// `sites` is the metadata file, or empty.
std::string Summary(const Report& report, std::string_view input, std::string_view sites,
                    Palette palette, bool with_heap = true);

}  // namespace weft

#endif  // WEFT_CLI_COMMON_SUMMARY_H_
