#include "report/dumps/dump_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "report/dumps/dump_words.h"
#include "report/words/figures.h"
#include "report/words/text_table.h"

namespace weft {
namespace {

constexpr size_t kTopFrames = 10;

std::string Paragraphs(const std::vector<std::string>& texts, std::string_view indent = "") {
  std::string text;
  for (const std::string& each : texts) text += Paragraph(absl::StrCat(indent, each));
  return text;
}

// `describe` gives an item's first line and the rest.
std::string NumberedList(std::string_view title, const auto& items, size_t limit, auto&& describe) {
  if (items.empty()) return "";
  std::string text = absl::StrCat(title, ":\n");
  for (size_t i = 0; i < std::min(limit, items.size()); ++i) {
    const auto [headline, rest] = describe(items[i]);
    absl::StrAppend(&text, Paragraph(absl::StrCat(i + 1, ". ", headline)), rest);
  }
  return text + LeftOut(items.size(), limit);
}

std::pair<std::string, std::string> CardText(const Card& card) {
  return {card.headline,
          absl::StrCat(
              Paragraphs(card.sentences, "   "), TitledLines("It holds", card.holds, SIZE_MAX),
              card.path.size() > 1 ? TitledLines("Path from a root", card.path, SIZE_MAX) : "")};
}

std::string ClassTable(const std::vector<ClassCount>& classes, size_t limit) {
  std::vector<std::vector<std::string>> lines = {{"BYTES", "OBJECTS", "CLASS"}};
  for (size_t i = 0; i < std::min(limit, classes.size()); ++i)
    lines.push_back({ByteSize(classes[i].bytes), Grouped(classes[i].objects), classes[i].name});
  return Tabulate(lines, 2) + LeftOut(classes.size(), limit);
}

// A thread that keeps little is shown only on request, unless none keeps more.
size_t NotableThreads(const HeapDumps& dumps) {
  return std::max<size_t>(std::ranges::count_if(dumps.threads,
                                                [&](const DumpedThread& thread) {
                                                  return thread.retained_bytes >=
                                                         dumps.reachable_bytes / 100;
                                                }),
                          1);
}

}  // namespace

std::vector<std::string> DumpSections(const Report& report, size_t limit) {
  const HeapDumps& dumps = *report.dumps;
  const bool all = limit == SIZE_MAX;
  return {NumberedList("Holders", InOrderOfReading(report), Fewer(limit),
                       [&](const Holder& holder) { return CardText(CardOf(holder, report)); }),
          NumberedList("Class loaders that only a stray reference keeps", dumps.stray_loaders,
                       Fewer(limit),
                       [](const StrayLoaders& loaders) { return CardText(CardOf(loaders)); }),
          NumberedList(absl::StrCat("Threads (", Grouped(dumps.thread_count), ")"), dumps.threads,
                       all ? limit : std::min(Fewer(limit), NotableThreads(dumps)),
                       [&](const DumpedThread& thread) {
                         return std::pair(
                             ThreadHeadline(thread),
                             Paragraphs(FrameLines(thread, all ? limit : kTopFrames), "     "));
                       }),
          ClassTable(report.classes, limit),
          Paragraphs(DescribeDumps(dumps)),
          Paragraphs(DumpHints(report))};
}

}  // namespace weft
