#include "report/dumps/dump_words.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/time.h"
#include "analysis/places.h"
#include "report/words/figures.h"
#include "report/words/holder_facts.h"
#include "report/words/verdict.h"

namespace weft {
namespace {

constexpr size_t kMostHeldShown = 3;

std::string Share(int64_t bytes, const HeapDumps& dumps) {
  const int64_t percent = bytes * 100 / std::max<int64_t>(dumps.reachable_bytes, 1);
  return percent == 0 ? "under 1%" : absl::StrCat(percent, "%");
}

int64_t Reached(const Holder& holder) {
  return holder.retained_bytes + holder.structure.shared_bytes;
}

// `java.util.HashMap$Node.value` gives `value`.
std::string HeldLine(const Held& held) {
  const std::string_view step = held.step;
  const std::string place = step.empty() ? "as elements"
                                         : absl::StrCat(step.find(' ') == step.npos ? "in " : "as ",
                                                        step.substr(step.rfind('.') + 1));
  return absl::StrCat(ByteSize(held.bytes), " ", place, ": ", Counted(held.objects, "object"),
                      held.objects == 1 ? ", " : ", mostly ", held.type);
}

}  // namespace

std::vector<Holder> InOrderOfReading(const Report& report) {
  std::vector<Holder> holders = report.holders;
  std::ranges::stable_sort(holders, std::greater(), Reached);
  return holders;
}

std::string HeapAnswer(const Report& report) {
  const HeapDumps& dumps = *report.dumps;
  const std::string all = absl::StrCat("the ", ByteSize(dumps.reachable_bytes), " in use");
  if (report.holders.empty()) return absl::StrCat("No structure holds a hundredth of ", all, ".");
  const Holder chief = InOrderOfReading(report).front();
  const std::string& other = chief.structure.shared_with;
  const bool shares = chief.structure.shared_bytes > chief.retained_bytes;
  const int64_t bytes = shares ? Reached(chief) : chief.retained_bytes;
  return absl::StrCat("The largest holder is ", chief.holder, ": ", ByteSize(bytes), ", ",
                      Share(bytes, dumps), " of ", all,
                      shares ? absl::StrCat(", though ", other.empty() ? "something else" : other,
                                            " keeps most of that too.")
                             : ".");
}

Card CardOf(const Holder& holder, const Report& report) {
  const Structure& structure = holder.structure;
  Card card{.headline = absl::StrCat(holder.holder, " retains ", ByteSize(holder.retained_bytes),
                                     " (", Share(holder.retained_bytes, *report.dumps), ")",
                                     InEntries(holder.entries), "."),
            .path = holder.path};
  if (holder.path.size() == 1 && holder.holder.starts_with(kLocalVariableOf) &&
      structure.count > 1) {
    card.sentences.push_back(
        absl::StrCat("It is ", Grouped(structure.count), " variables together."));
  } else if (!structure.type.empty()) {
    card.sentences.push_back(structure.count == 1
                                 ? absl::StrCat("It is one ", structure.type, ".")
                                 : absl::StrCat("It is ", Counted(structure.count, "object"),
                                                ", mostly ", structure.type, "."));
  }
  if (structure.shared_bytes > Reached(holder) / 10) {
    card.sentences.push_back(absl::StrCat(
        "It leads to ", ByteSize(structure.shared_bytes), " more, which ",
        structure.shared_with.empty() ? "something else" : structure.shared_with, " keeps too."));
  }
  for (std::string& fact : report.has_metadata ? HolderFacts(holder) : AddingFacts(holder))
    card.sentences.push_back(std::move(fact));
  for (const Held& held : structure.held) {
    if (held.depth == 1 && card.holds.size() < kMostHeldShown &&
        held.bytes >= Reached(holder) / 100)
      card.holds.push_back(HeldLine(held));
  }
  return card;
}

Card CardOf(const StrayLoaders& loaders) {
  const bool one = loaders.loaders == 1;
  return {
      .headline = absl::StrCat(one ? "One" : Grouped(loaders.loaders), " ", loaders.type,
                               one ? " is" : " objects are", " kept by ", loaders.holder, "."),
      .sentences = {absl::StrCat(one ? "It has " : "They have ", Counted(loaders.classes, "class"),
                                 ", such as ", loaders.first_class, ", and with them ",
                                 one ? "retains " : "retain ", ByteSize(loaders.retained_bytes),
                                 " of the heap."),
                    absl::StrCat("Nothing owns ", one ? "it" : "them", ", and ",
                                 Counted(loaders.references, "reference"),
                                 loaders.references == 1 ? " leads" : " lead", " there.")},
      .path = loaders.path};
}

std::string ThreadHeadline(const DumpedThread& thread) {
  return absl::StrCat(thread.type, thread.name ? absl::StrCat(" \"", *thread.name, "\"") : "",
                      " retains ", ByteSize(thread.retained_bytes));
}

std::vector<std::string> FrameLines(const DumpedThread& thread, size_t limit) {
  std::vector<std::string> lines;
  int64_t skipped = 0;
  const auto note_skipped = [&] {
    if (skipped > 0)
      lines.push_back(absl::StrCat("(", Counted(std::exchange(skipped, 0), "frame"), ")"));
  };
  for (size_t i = 0; i < thread.frames.size(); ++i) {
    const ThreadFrame& frame = thread.frames[i];
    const int64_t bytes = frame.retained_bytes.value_or(0);
    if (i >= limit && bytes <= thread.retained_bytes / 10) {
      ++skipped;
      continue;
    }
    note_skipped();
    std::string line = FrameName({frame.class_name, frame.method, frame.line});
    if (bytes > 0) absl::StrAppend(&line, " keeps ", ByteSize(bytes));
    if (!frame.keeps.empty()) absl::StrAppend(&line, ": ", absl::StrJoin(frame.keeps, ", "));
    lines.push_back(std::move(line));
  }
  note_skipped();
  if (thread.frames_left_out > 0)
    lines.push_back(
        absl::StrCat("(and ", Counted(thread.frames_left_out, "frame"), " from the middle)"));
  return lines;
}

std::vector<std::string> DescribeDumps(const HeapDumps& dumps) {
  std::vector<std::string> lines;
  for (const DumpFile& file : dumps.files) {
    lines.push_back(
        absl::StrCat(file.path, ", of ",
                     absl::FormatTime("%Y-%m-%d %H:%M:%S UTC", absl::FromUnixMillis(file.time_ms),
                                      absl::UTCTimeZone()),
                     file.cut_short ? ", is cut short and has " : ", has ", ByteSize(file.bytes),
                     " in ", Counted(file.objects, "object"), "."));
  }
  const int64_t rest = dumps.files.back().bytes - dumps.reachable_bytes - dumps.soft_bytes;
  std::string line = absl::StrCat(dumps.files.size() > 1 ? "In the latest, " : "Of that, ",
                                  ByteSize(dumps.reachable_bytes), " is in use.");
  if (dumps.soft_bytes > 0)
    absl::StrAppend(&line, " Only soft references keep ", ByteSize(dumps.soft_bytes), ".");
  if (rest > 0) {
    absl::StrAppend(&line, " The other ", ByteSize(rest),
                    " is garbage, or the JVM keeps it in a way that a dump does not show.");
  }
  lines.push_back(std::move(line));
  return lines;
}

std::vector<std::string> DumpHints(const Report& report) {
  std::vector<std::string> hints;
  if (!report.has_metadata)
    hints.emplace_back(
        "To see the lines that add to each holder and remove from it, add --sites app.jar");
  if (!report.dumps->threads.empty() && !report.dumps->threads.front().name)
    hints.emplace_back(
        "Threads' names are left out, as all strings of a dump are; --thread-names shows them.");
  return hints;
}

}  // namespace weft
