#ifndef WEFT_REPORT_HTML_HTML_REPORT_H_
#define WEFT_REPORT_HTML_HTML_REPORT_H_

#include <string>

#include "report/report.h"

namespace weft {

// One page that needs no other file and no network.
std::string HtmlReport(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_HTML_HTML_REPORT_H_
