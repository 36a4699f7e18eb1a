#ifndef WEFT_REPORT_VIOLATIONS_WORDING_H_
#define WEFT_REPORT_VIOLATIONS_WORDING_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/findings.h"

// What every format says of violations. The text is not escaped.
namespace weft {

struct ViolationText {
  std::string headline;  // `a.B:60 breaks iterator: ...`
  std::string source;    // May be empty.
  // Sentences: how it was found, and what set the state.
  std::vector<std::string> evidence;
  std::vector<std::string> path;
  std::vector<std::string> stack;
  // The rule's origin, reason and fix; only with the first of its violations.
  std::vector<std::string> advice;
};

inline constexpr std::string_view kPathTitle = "Path";
inline constexpr std::string_view kFirstStackTitle = "Call stack of the first";

// One for each of the first `limit` violations.
std::vector<ViolationText> DescribeViolations(const Findings& findings, size_t limit = SIZE_MAX);

// `3 violations of 2 rules found.`
std::string ViolationsVerdict(const Findings& findings);

inline std::string_view Certainty(const Violation& violation) {
  return violation.certain ? "certain" : "possible";
}

// A finding of static analysis alone has no count.
inline bool Happened(const Violation& violation) {
  return violation.found != Violation::Found::kStatic;
}

std::string_view Name(Violation::Found found);

}  // namespace weft

#endif  // WEFT_REPORT_VIOLATIONS_WORDING_H_
