#include "report/violations/violations_text.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "report/violations/wording.h"
#include "report/words/figures.h"
#include "report/words/text_table.h"

namespace weft {

std::string ViolationsText(const Findings& findings, size_t limit) {
  std::string text = Paragraph(ViolationsVerdict(findings));
  int number = 0;
  for (const ViolationText& violation : DescribeViolations(findings, limit)) {
    text += "\n" + Paragraph(absl::StrCat(++number, ". ", violation.headline));
    if (!violation.source.empty()) text += Paragraph("     " + violation.source);
    for (const std::string& sentence : violation.evidence) text += Paragraph("   " + sentence);
    text += TitledLines(kPathTitle, violation.path, violation.path.size());
    text += TitledLines(kFirstStackTitle, violation.stack, limit);
    for (const std::string& sentence : violation.advice) text += Paragraph("   " + sentence);
  }
  return text + LeftOut(findings.violations.size(), limit);
}

std::string BriefViolationsText(const Findings& findings, size_t limit) {
  std::string text = Paragraph(ViolationsVerdict(findings));
  const std::vector<ViolationText> shown = DescribeViolations(findings, limit);
  for (size_t i = 0; i < shown.size(); ++i) {
    const Violation& violation = findings.violations[i];
    const bool repeated = Happened(violation) && violation.count > 1;
    text += Paragraph(
        absl::StrCat(i + 1, ". ", shown[i].headline,
                     repeated ? absl::StrCat(" (", Counted(violation.count, "time"), ")") : ""));
  }
  const int64_t rest = std::ssize(findings.violations) - std::ssize(shown);
  return rest == 0 ? text : absl::StrCat(text, "... and ", Grouped(rest), " more\n");
}

}  // namespace weft
