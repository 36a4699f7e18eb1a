#ifndef WEFT_REPORT_VIOLATIONS_VIOLATIONS_JSON_H_
#define WEFT_REPORT_VIOLATIONS_VIOLATIONS_JSON_H_

#include <string>
#include <vector>

#include "analysis/site.h"
#include "base/json_writer.h"
#include "report/findings.h"

// Violations as docs/formats.md describes them.
namespace weft {

// Each writes one member of the open object: `violations`, and `rules`.
void WriteViolations(const Findings& findings, JsonWriter& json);
void WriteRules(const Findings& findings, JsonWriter& json);

// A whole document, of the format `weft-check`, for findings that come from no run.
std::string ViolationsJson(const Findings& findings, const std::vector<Skipped>& skipped,
                           const std::vector<std::string>& notes);

}  // namespace weft

#endif  // WEFT_REPORT_VIOLATIONS_VIOLATIONS_JSON_H_
