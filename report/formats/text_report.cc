#include "report/formats/text_report.h"

#include <algorithm>
#include <span>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/places.h"
#include "report/dumps/dump_text.h"
#include "report/dumps/dump_words.h"
#include "report/formats/site_table.h"
#include "report/violations/violations_text.h"
#include "report/words/figures.h"
#include "report/words/overview.h"
#include "report/words/phrases.h"
#include "report/words/resources.h"
#include "report/words/text_table.h"
#include "report/words/verdict.h"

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

// Paints the first line of `text`.
std::string Titled(std::string_view text, Tone tone, Palette palette) {
  const size_t end = std::min(text.find('\n'), text.size());
  return palette.Paint(tone, text.substr(0, end)).append(text.substr(end));
}

std::string Answer(const Report& report, Palette palette) {
  return palette.Paint(ToneOfAnswer(report), Paragraph(OverallVerdict(report)));
}

std::string Headline(size_t index, const Verdict& verdict, Palette palette) {
  return palette.Paint(Tone::kStrong, Paragraph(absl::StrCat(index + 1, ". ", verdict.headline)));
}

std::string Verdicts(const Report& report, size_t limit, Palette palette) {
  std::string text = Answer(report, palette);
  for (size_t i = 0; i < std::min(limit, report.leaks.size()); ++i) {
    const Verdict verdict = VerdictOn(report.leaks[i], report);
    text += "\n" + Headline(i, verdict, palette);
    if (!verdict.source.empty()) text += Paragraph("     " + verdict.source);
    text += Paragraph("   " + verdict.holder);
    if (!verdict.outlook.empty())
      text += palette.Paint(Tone::kBad, Paragraph("   " + verdict.outlook));
    text += Particulars(verdict, limit);
  }
  text += LeftOut(report.leaks.size(), limit);
  if (!report.leaks.empty() && !report.excused.empty()) text += "\n";
  for (const std::string& sentence : Excuses(report)) text += Paragraph(sentence);
  const std::string hint = MetadataHint(report);
  return hint.empty() ? text : text + "\n" + palette.Paint(Tone::kFaint, Paragraph(hint));
}

std::string BriefVerdicts(const Report& report, Palette palette) {
  std::string text = Answer(report, palette);
  for (size_t i = 0; i < std::min(kSummaryRows, report.leaks.size()); ++i) {
    const Verdict verdict = VerdictOn(report.leaks[i], report);
    text += Headline(i, verdict, palette) + Paragraph("   " + verdict.holder);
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

std::string Reachable(const Report& report) {
  const std::string sentence = ReachableSentence(report);
  return sentence.empty() ? "" : Paragraph(sentence);
}

std::string Memory(const Report& report, size_t limit, Palette palette) {
  std::string text = palette.Paint(Tone::kStrong, Reachable(report));
  for (const MemoryAccount& account : First(report.accounts, Fewer(limit))) {
    const std::vector<std::string> lines = AccountLines(account, report);
    absl::StrAppend(&text, lines.front(), ":\n");
    for (size_t i = 1; i < lines.size(); ++i) {
      const bool grows = i <= account.parts.size() && account.parts[i - 1].bytes_per_minute;
      absl::StrAppend(&text, "  ", palette.Paint(grows ? Tone::kUnsure : Tone::kPlain, lines[i]),
                      "\n");
    }
  }
  return text;
}

std::string Sites(const Report& report, size_t limit, Palette palette) {
  const Entries entries = Select(report, Ran);
  if (entries.empty()) return TotalLines(report);
  return absl::StrCat(palette.Paint(Tone::kStrong, "What the watched sites made:\n"),
                      TotalLines(report), "\n",
                      Titled(SiteTable(First(entries, limit)), Tone::kStrong, palette),
                      LeftOut(entries.size(), limit),
                      palette.Paint(Tone::kFaint, SiteTableLegend(First(entries, limit))));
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

Tone ToneOfGuards(const Report& report) {
  return report.findings.violations.empty() ? Tone::kStrong : Tone::kBad;
}

std::string BriefGuards(const Report& report, Palette palette) {
  return Titled(BriefViolationsText(report.findings, kSummaryRows), ToneOfGuards(report), palette) +
         Paragraph(GuardCoverage(report));
}

std::string BriefMemory(const Report& report, bool with_heap) {
  const Entries entries = Select(report, Ran);
  const bool with_table =
      report.leaks.empty() && report.findings.violations.empty() && !entries.empty();
  return absl::StrCat(with_heap ? Reachable(report) : "", TotalLines(report),
                      with_table ? SiteTable(First(entries, kSummaryRows)) : "");
}

}  // namespace

std::string TextReport(const Report& report, size_t limit, Palette palette) {
  const auto titled = [&](std::string_view text) { return Titled(text, Tone::kStrong, palette); };
  std::vector<std::string> sections;
  if (report.dumps) {
    const std::string answer = palette.Paint(Tone::kStrong, Paragraph(HeapAnswer(report)));
    const std::string verdicts = Verdicts(report, limit, palette);
    sections.push_back(report.judged ? verdicts + "\n" + answer : answer + verdicts);
    std::ranges::move(DumpSections(report, limit), std::back_inserter(sections));
  } else if (HasOnlyGuards(report)) {
    sections.push_back(Jvms(report, limit));
  } else {
    sections.insert(sections.end(), {Verdicts(report, limit, palette),
                                     Memory(report, limit, palette), titled(Holders(report, limit)),
                                     Sites(report, limit, palette), titled(Injected(report, limit)),
                                     titled(Idle(report, limit)), Jvms(report, limit)});
  }
  if (HasGuards(report)) {
    sections.insert(sections.begin() + (report.leaks.empty() ? 0 : 1),
                    {Titled(ViolationsText(report.findings, limit), ToneOfGuards(report), palette),
                     Paragraph(GuardCoverage(report))});
  }
  sections.insert(sections.end(), {titled(SkippedList(report, limit)), Notes(report)});
  std::erase(sections, "");
  return absl::StrJoin(sections, "\n");
}

std::string TextSummary(const Report& report, Palette palette, bool with_heap) {
  const std::string guards = HasGuards(report) ? BriefGuards(report, palette) : "";
  if (HasOnlyGuards(report)) return guards + TextCaveats(report);
  const std::string verdicts = BriefVerdicts(report, palette);
  return absl::StrCat(report.leaks.empty() ? guards + verdicts : verdicts + guards,
                      BriefMemory(report, with_heap), TextCaveats(report));
}

std::string TextCaveats(const Report& report) {
  if (report.skipped.empty()) return Notes(report);
  return absl::StrCat(Notes(report),
                      "Note: Classes or methods skipped: ", Grouped(std::ssize(report.skipped)),
                      ". The text report lists them.\n");
}

}  // namespace weft
