#include "report/assertions/messages.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "report/words/figures.h"
#include "report/words/resources.h"
#include "report/words/text_table.h"
#include "report/words/verdict.h"
#include "verdict/rounds.h"

namespace weft {
namespace {

using verdict::Leftover;

constexpr size_t kMostItems = 10;
constexpr size_t kMostOtherSites = 5;
constexpr int64_t kLeastBytesToTell = 256 << 10;

template <typename T>
std::span<const T> Foremost(const std::vector<T>& items) {
  return std::span(items).first(std::min(items.size(), kMostItems));
}

std::string AndMore(size_t count) {
  return count > kMostItems ? absl::StrCat("... and ", count - kMostItems, " more\n") : "";
}

bool IsCounted(const Leftover& left) {
  return left.leak.resource != Resource::kHeap && !IsInBytes(left.leak.resource);
}

std::string LeftoverSentence(const Leftover& left) {
  const Leak& leak = left.leak;
  if (leak.resource == Resource::kHeap) {
    return absl::StrCat(
        ByteSize(left.amount), left.entries > 0 ? InEntries(left.entries) : "", ", held by ",
        leak.holder, leak.place ? absl::StrCat(", from ", PlaceName(*leak.place)) : "",
        leak.put_at ? absl::StrCat(", put there at ", PlaceName(*leak.put_at)) : "", ".");
  }
  const bool held = !leak.holder.empty() && leak.holder != kRunningThread;
  return absl::StrCat(AmountOf({leak.resource, leak.type, left.amount}),
                      held ? ", held by " + leak.holder : "", ", from ", PlaceName(*leak.place),
                      ".");
}

}  // namespace

std::string LeakMessage(const std::vector<Leak>& leaks, int64_t runs, bool slow) {
  const Report no_more_facts;
  std::string text = absl::StrCat(Counted(std::ssize(leaks), "leak"), " found in ",
                                  Counted(runs, "run"), " of the scenario.\n");
  size_t number = 0;
  for (const Leak& leak : Foremost(leaks)) {
    Verdict verdict = VerdictOn(leak, no_more_facts);
    verdict.other_sites.resize(std::min(verdict.other_sites.size(), kMostOtherSites));
    text += Paragraph(absl::StrCat(++number, ". ", verdict.headline));
    text += Paragraph("   " + verdict.holder) + Particulars(verdict, SIZE_MAX);
  }
  text += AndMore(leaks.size());
  if (!slow) return text;
  return text +
         Paragraph(absl::StrCat("The scenario is slow, so it was stopped early. A cache of over ",
                                verdict::kTinyCacheEntries,
                                " entries that is still filling would look the same."));
}

std::string UncollectedMessage(const std::string& type, const std::string& holder,
                               const std::vector<std::string>& path) {
  if (path.empty()) {
    return Paragraph(absl::StrCat("The ", type,
                                  " outlived a collection. No path from the program leads to it, "
                                  "so the JVM or native code keeps it."));
  }
  return Paragraph(absl::StrCat("The ", type, " is still held by ", holder, ".")) +
         TitledLines("Path from a root", path, path.size());
}

std::string AllocationMessage(int64_t bytes, int64_t most_bytes,
                              const std::vector<AllocatingLine>& lines, bool estimated) {
  std::vector<std::string> rows;
  int64_t in_lines = 0;
  for (const AllocatingLine& line : lines) {
    in_lines += line.bytes;
    rows.push_back(absl::StrCat(PlaceName(line.place), ": ", ByteSize(line.bytes), " in ",
                                Counted(line.objects, line.type + " object")));
  }
  std::string text = absl::StrCat("The action allocated ", Counted(bytes, "byte"),
                                  ", and its limit is ", Grouped(most_bytes), ".\n");
  text +=
      TitledLines(estimated ? "By line, estimated from one more run" : "By line, in one more run",
                  {Foremost(rows).begin(), Foremost(rows).end()}, kMostItems) +
      AndMore(rows.size());
  if (in_lines * 10 >= bytes * 9) return text;
  return text +
         Paragraph(absl::StrCat("   That run showed lines for ", ByteSize(in_lines), " of it."));
}

std::string LeftoverMessage(const std::string& test_class, const std::vector<Leftover>& gains) {
  std::vector<std::string> rows;
  for (const Leftover& left : gains) {
    if (IsCounted(left) || left.amount >= kLeastBytesToTell) rows.push_back(LeftoverSentence(left));
  }
  if (rows.empty()) return "";
  std::string text = Paragraph(absl::StrCat("weft: ", test_class, " left behind:"));
  for (const std::string& row : Foremost(rows)) text += Paragraph("  " + row);
  return text + AndMore(rows.size());
}

std::string SuiteMessage(const std::vector<Leftover>& sums, int64_t most_bytes) {
  int64_t bytes = 0;
  for (const Leftover& sum : sums) bytes += IsCounted(sum) ? 0 : sum.amount;
  std::string text =
      bytes > 0
          ? absl::StrCat("The tests have left ", ByteSize(bytes), " behind, and the limit is ",
                         ByteSize(most_bytes), ".\n")
          : absl::StrCat(
                "The tests have left ",
                AmountOf({sums.front().leak.resource, sums.front().leak.type, sums.front().amount}),
                " behind, and the limit is ", verdict::kSmallPool, ".\n");
  size_t number = 0;
  for (const Leftover& sum : Foremost(sums)) {
    text += Paragraph(absl::StrCat(++number, ". ", LeftoverSentence(sum)));
    text += Paragraph(absl::StrCat("   It was left by ", FirstFew(sum.test_classes), "."));
    text += TitledLines("Path from a root", sum.leak.path, sum.leak.path.size());
  }
  return text + AndMore(sums.size()) +
         Paragraph(
             "If that is meant to stay, name its holder or line in weft.accept, or raise "
             "weft.limit.mib, in junit-platform.properties.");
}

}  // namespace weft
