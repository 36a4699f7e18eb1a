#include "report/text_report.h"

#include <algorithm>
#include <span>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/places.h"
#include "report/dumps/dump_text.h"
#include "report/dumps/dump_words.h"
#include "report/figures.h"
#include "report/phrases.h"
#include "report/resources.h"
#include "report/site_table.h"
#include "report/text_table.h"
#include "report/verdict.h"
#include "report/violations/violations_text.h"

namespace weft {
namespace {

using Entries = std::vector<const Entry*>;

constexpr size_t kSummaryRows = 3;

Entries Select(const Report& report, bool (*wanted)(const Row&)) {
  Entries entries;
  for (const Entry& entry : report.entries) {
    if (wanted(entry.row)) entries.push_back(&entry);
  }
  return entries;
}

template <typename T>
std::span<const T> First(const std::vector<T>& items, size_t limit) {
  return std::span(items).first(std::min(limit, items.size()));
}

std::string Jvms(const Report& report, size_t limit) {
  std::string text;
  for (const Capture& jvm : First(report.jvms, limit)) {
    const std::vector<std::string> lines = DescribeJvm(jvm);
    text += Paragraph(lines.front()) + Paragraph("  " + lines.back());
  }
  return text + LeftOut(report.jvms.size(), limit);
}

std::string TotalLines(const Report& report) { return absl::StrJoin(Totals(report), "\n") + "\n"; }

std::string Headline(size_t index, const Verdict& verdict) {
  return Paragraph(absl::StrCat(index + 1, ". ", verdict.headline));
}

std::string Verdicts(const Report& report, size_t limit) {
  std::string text = Paragraph(OverallVerdict(report));
  for (size_t i = 0; i < std::min(limit, report.leaks.size()); ++i) {
    const Verdict verdict = VerdictOn(report.leaks[i], report);
    text += "\n" + Headline(i, verdict);
    if (!verdict.source.empty()) text += Paragraph("     " + verdict.source);
    text += Paragraph("   " + verdict.holder);
    if (!verdict.outlook.empty()) text += Paragraph("   " + verdict.outlook);
    for (const std::string& sentence : verdict.analysis) text += Paragraph("   " + sentence);
    text += TitledLines("Path from a root", verdict.path, verdict.path.size());
    text += TitledLines(verdict.stack_title, verdict.stack, verdict.stack.size());
    text += TitledLines("Other sites that feed it", verdict.other_sites, Fewer(limit));
  }
  text += LeftOut(report.leaks.size(), limit);
  if (!report.leaks.empty() && !report.excused.empty()) text += "\n";
  for (const std::string& sentence : Excuses(report)) text += Paragraph(sentence);
  const std::string hint = MetadataHint(report);
  return hint.empty() ? text : text + "\n" + Paragraph(hint);
}

std::string BriefVerdicts(const Report& report) {
  std::string text = Paragraph(OverallVerdict(report));
  for (size_t i = 0; i < std::min(kSummaryRows, report.leaks.size()); ++i) {
    const Verdict verdict = VerdictOn(report.leaks[i], report);
    text += Headline(i, verdict) + Paragraph("   " + verdict.holder);
  }
  return text;
}

std::string Holders(const Report& report, size_t limit) {
  std::string text;
  for (const Holder& holder : First(report.holders, Fewer(limit))) {
    text += Paragraph(absl::StrCat("  ", HolderLine(holder, report)));
  }
  return text.empty() ? "" : "Largest holders:\n" + text;
}

std::string Accounts(const Report& report, size_t limit) {
  std::string text;
  for (const MemoryAccount& account : First(report.accounts, Fewer(limit))) {
    const std::vector<std::string> lines = AccountLines(account, report);
    absl::StrAppend(&text, lines.front(), ":\n");
    for (const std::string& line : std::span(lines).subspan(1))
      absl::StrAppend(&text, "  ", line, "\n");
  }
  return text;
}

std::string Sites(const Report& report, size_t limit) {
  const Entries entries = Select(report, Ran);
  if (entries.empty()) return "";
  return absl::StrCat(SiteTable(First(entries, limit)), LeftOut(entries.size(), limit),
                      SiteTableLegend(First(entries, limit)));
}

std::string Injected(const Report& report, size_t limit) {
  Entries entries = Select(report, [](const Row& row) { return row.injected > 0; });
  if (entries.empty()) return "";
  std::stable_sort(entries.begin(), entries.end(), [](const Entry* a, const Entry* b) {
    return a->row.injected_bytes > b->row.injected_bytes;
  });
  return absl::StrCat("Injected leak, the ground truth:\n", InjectedTable(First(entries, limit)),
                      LeftOut(entries.size(), limit));
}

std::string Idle(const Report& report, size_t limit) {
  const Entries entries = Select(report, [](const Row& row) { return !Ran(row); });
  if (entries.empty()) return "";
  return absl::StrCat(Counted(std::ssize(entries), "site"), " never ran, or made no new object:\n",
                      IdleTable(First(entries, limit)), LeftOut(entries.size(), limit));
}

std::string SkippedList(const Report& report, size_t limit) {
  if (report.skipped.empty()) return "";
  std::string text = "Skipped, in whole or in part:\n";
  for (const Skipped& skipped : First(report.skipped, limit)) {
    text += Paragraph(
        absl::StrCat("  ", PlaceName({skipped.class_name, skipped.method}), ": ", skipped.reason));
  }
  return text + LeftOut(report.skipped.size(), limit);
}

std::string Notes(const Report& report) {
  std::string text;
  for (const std::string& remark : Remarks(report)) text += Paragraph(remark);
  return text;
}

std::string BriefGuards(const Report& report) {
  return BriefViolationsText(report.findings, kSummaryRows) + Paragraph(GuardCoverage(report));
}

std::string BriefMemory(const Report& report) {
  const Entries entries = Select(report, Ran);
  const bool with_table =
      report.leaks.empty() && report.findings.violations.empty() && !entries.empty();
  return absl::StrCat(BriefVerdicts(report), TotalLines(report),
                      with_table ? SiteTable(First(entries, kSummaryRows)) : "");
}

}  // namespace

std::string TextReport(const Report& report, size_t limit) {
  std::vector<std::string> sections;
  if (HasGuards(report)) {
    sections = {ViolationsText(report.findings, limit), Paragraph(GuardCoverage(report))};
  }
  if (report.dumps) {
    const std::string answer = Paragraph(HeapAnswer(report));
    const std::string verdicts = Verdicts(report, limit);
    sections.push_back(report.judged ? verdicts + "\n" + answer : answer + verdicts);
    std::ranges::move(DumpSections(report, limit), std::back_inserter(sections));
  } else if (HasOnlyGuards(report)) {
    sections.push_back(Jvms(report, limit));
  } else {
    sections.insert(sections.end(),
                    {Verdicts(report, limit), Jvms(report, limit), Accounts(report, limit),
                     Holders(report, limit), TotalLines(report), Sites(report, limit),
                     Injected(report, limit), Idle(report, limit)});
  }
  sections.insert(sections.end(), {SkippedList(report, limit), Notes(report)});
  std::erase(sections, "");
  return absl::StrJoin(sections, "\n");
}

std::string TextSummary(const Report& report) {
  return absl::StrCat(HasGuards(report) ? BriefGuards(report) : "",
                      HasOnlyGuards(report) ? "" : BriefMemory(report), TextCaveats(report));
}

std::string TextCaveats(const Report& report) {
  if (report.skipped.empty()) return Notes(report);
  return absl::StrCat(Notes(report),
                      "Note: Classes or methods skipped: ", Grouped(std::ssize(report.skipped)),
                      ". The text report lists them.\n");
}

}  // namespace weft
