#include "report/words/verdict.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "report/words/figures.h"
#include "report/words/holder_facts.h"
#include "report/words/phrases.h"
#include "report/words/resources.h"
#include "report/words/text_table.h"

namespace weft {
namespace {

std::string Rate(int64_t bytes, const Leak& leak) {
  if (leak.per_run) return absl::StrCat(ByteSize(std::max<int64_t>(bytes, 0)), " a run");
  return absl::StrCat("an estimated ", ByteSize(bytes), " a minute");
}

// For a `Leak` or a `LeakSite`.
std::string ObjectsAndBytes(const auto& live) {
  const int64_t error = live.live_bytes_error;
  if (!IsWorthShowing(live.live_bytes, error))
    return absl::StrCat("at most ", ByteSize(live.live_bytes + error));
  const std::string bytes =
      absl::StrCat(ByteSize(live.live_bytes), error > 0 ? " ±" + ByteSize(error) : "");
  return absl::StrCat(error > 0 ? "about " : "", Counted(live.live, "object"), " (", bytes, ")");
}

std::string Span(int64_t seconds) {
  constexpr int64_t kMinute = 60;
  constexpr int64_t kHour = 60 * kMinute;
  constexpr int64_t kDay = 24 * kHour;
  if (seconds < 2 * kMinute) return Counted(seconds, "second");
  if (seconds < 2 * kHour) return Counted((seconds + kMinute / 2) / kMinute, "minute");
  if (seconds < 2 * kDay) return Counted((seconds + kHour / 2) / kHour, "hour");
  return Counted((seconds + kDay / 2) / kDay, "day");
}

std::string Headline(const Leak& leak, const Report& report) {
  if (leak.resource != Resource::kHeap)
    return absl::StrCat(leak.place ? PlaceName(*leak.place) : "A line that was not seen", " ",
                        WhatItLeaks(leak), ".");
  std::string what = leak.buffer ? absl::StrCat("through one ever larger ", leak.type)
                                 : absl::StrCat(leak.type, " objects");
  if (leak.type.empty()) what = "references to objects that have other holders";
  std::string unplaced = leak.per_run ? "A line that was not seen" : "A line that was not sampled";
  if (report.dumps) unplaced = leak.holder == kRunningThread ? "The program" : leak.holder;
  return absl::StrCat(leak.place ? PlaceName(*leak.place) : unplaced, " leaks ", what, ": ",
                      Rate(leak.bytes_per_minute, leak), ".");
}

std::string HeldOnHeap(const Leak& leak) {
  std::string text = absl::StrCat(
      ObjectsAndBytes(leak),
      leak.live == 1 || !IsWorthShowing(leak.live_bytes, leak.live_bytes_error) ? " is " : " are ",
      leak.holder.empty() ? "live, but the heap walk did not find the holder"
                          : absl::StrCat("held by ", leak.holder));
  if (leak.live_bytes_error > 0) text.front() = 'A';
  return text + InEntries(leak.entries);
}

std::string HolderSentence(const Leak& leak, const Report& report) {
  std::string text = leak.resource == Resource::kHeap ? HeldOnHeap(leak) : WhatIsHeld(leak);
  if (report.jvms.size() > 1) absl::StrAppend(&text, " in process ", leak.pid);
  if (leak.put_at) absl::StrAppend(&text, ", put there at ", PlaceName(*leak.put_at));
  return text + ".";
}

std::string Outlook(const Leak& leak) {
  if (!leak.exhausted_in_s) return "";
  if (leak.limit && *leak.exhausted_in_s == 0)
    return absl::StrCat("It has reached ", LimitName(*leak.limit), ".");
  if (leak.limit) {
    return absl::StrCat("At that rate the process reaches ", LimitName(*leak.limit), " in about ",
                        Span(*leak.exhausted_in_s), ".");
  }
  if (*leak.exhausted_in_s == 0) return "It has filled the heap.";
  return absl::StrCat("At that rate the heap is full in about ", Span(*leak.exhausted_in_s), ".");
}

// Only the lines that surely do.
std::string AddingLines(const Holder& holder) {
  constexpr size_t kMostPlaces = 2;
  std::vector<std::string> places;
  for (const AddingLine& line : AddedAt(holder)) {
    std::string place = PlaceName(line.place);
    if (line.evidence == Evidence::kAdds && std::ranges::count(places, place) == 0)
      places.push_back(std::move(place));
  }
  return places.empty() ? "" : ", added to at " + FirstFew(std::move(places), kMostPlaces);
}

// From the allocation out to a little past the application's line, without the middle of a long way
// through libraries.
void AddStack(const Leak& leak, Verdict& verdict) {
  constexpr ptrdiff_t kAround = 4;
  if (leak.stacks.empty()) return;
  verdict.stack_title = leak.resource != Resource::kHeap || leak.per_run
                            ? "Commonest call stack"
                            : absl::StrCat("Commonest call stack, sampled ",
                                           Counted(leak.stacks.front().seen, "time"));
  const std::vector<SitePlace>& frames = leak.stacks.front().frames;
  const ptrdiff_t own = std::ranges::find(frames, leak.place) - frames.begin();
  const ptrdiff_t end = std::min(own + 2 * kAround, std::ssize(frames));
  for (ptrdiff_t i = 0; i < end; ++i) {
    if (i == kAround && own > 2 * kAround + 1) {
      verdict.stack.push_back(absl::StrCat("(", Counted(own - 2 * kAround, "frame"), ")"));
      i = own - kAround;
    }
    verdict.stack.push_back(FrameName(frames[i]));
  }
}

}  // namespace

std::string InEntries(std::optional<int64_t> entries) {
  return entries ? absl::StrCat(" in ", Grouped(*entries), *entries == 1 ? " entry" : " entries")
                 : "";
}

const Entry* EntryOf(const Leak& leak, const Report& report) {
  const auto site = std::ranges::find(leak.sites, leak.place, &LeakSite::place);
  const bool on_heap = leak.resource == Resource::kHeap;
  if (on_heap ? site == leak.sites.end() : !leak.place) return nullptr;
  const auto found = std::ranges::find_if(report.entries, [&](const Entry& entry) {
    const Row& row = entry.row;
    return row.line == leak.place->line && row.class_name == leak.place->class_name &&
           row.method == leak.place->method &&
           (on_heap ? row.kind == site->kind && row.type == site->type : entry.source.has_value());
  });
  return found == report.entries.end() ? nullptr : &*found;
}

Verdict VerdictOn(const Leak& leak, const Report& report) {
  Verdict verdict{.headline = Headline(leak, report),
                  .holder = HolderSentence(leak, report),
                  .outlook = Outlook(leak),
                  .path = leak.path};
  if (leak.resource != Resource::kHeap) verdict.analysis = WhatGoesWithIt(leak);
  for (const Violation* finding : FindingsOn(leak, report)) {
    std::string_view message = finding->message;
    absl::ConsumeSuffix(&message, ".");
    verdict.analysis.push_back(
        absl::StrCat("That line breaks the rule ", finding->rule, ": ", message, "."));
  }
  if (!leak.sites.empty() && leak.sites.front().place != leak.place &&
      leak.sites.front().type == leak.type) {
    verdict.analysis.push_back(
        absl::StrCat("They are allocated at ", PlaceName(leak.sites.front().place), "."));
  }
  if (!leak.other_holders.empty()) {
    verdict.analysis.push_back(absl::StrCat(
        leak.resource == Resource::kHeap ? "They are also held by " : "Some of it is held by ",
        absl::StrJoin(leak.other_holders, ", "), "."));
  }
  const Entry* entry = EntryOf(leak, report);
  if (entry != nullptr && entry->source) verdict.source = entry->source->text;
  if (verdict.source.empty() && leak.place)
    verdict.source = absl::StripAsciiWhitespace(report.findings.TextAt(*leak.place));
  if (entry != nullptr && entry->site && !entry->site->stored_in.empty() &&
      entry->site->stored_in != leak.holder) {
    verdict.analysis.push_back(
        absl::StrCat("The code stores them in ", entry->site->stored_in, "."));
  }
  if (report.has_metadata && !leak.holder.empty() && leak.holder != kRunningThread &&
      (leak.counted || leak.resource == Resource::kHeap)) {
    for (std::string& fact : HolderFacts(leak)) verdict.analysis.push_back(std::move(fact));
  }
  AddStack(leak, verdict);
  for (size_t i = 1; i < leak.sites.size(); ++i) {
    const LeakSite& other = leak.sites[i];
    // Only a scenario's last round tells its sites apart.
    std::vector<std::string> figures;
    if (!leak.per_run) figures.push_back(ObjectsAndBytes(other));
    if (IsWorthShowing(other.live_bytes, other.live_bytes_error))
      figures.push_back(Rate(other.bytes_per_minute, leak));
    verdict.other_sites.push_back(
        absl::StrCat(PlaceName(other.place), " ", other.type, ": ", absl::StrJoin(figures, ", ")));
  }
  return verdict;
}

std::string Particulars(const Verdict& verdict, size_t limit) {
  std::string text;
  for (const std::string& sentence : verdict.analysis) text += Paragraph("   " + sentence);
  return absl::StrCat(text, TitledLines("Path from a root", verdict.path, verdict.path.size()),
                      TitledLines(verdict.stack_title, verdict.stack, verdict.stack.size()),
                      TitledLines("Other sites that feed it", verdict.other_sites, Fewer(limit)));
}

std::string OverallVerdict(const Report& report) {
  std::set<std::string_view> reasons(report.not_judged.begin(), report.not_judged.end());
  reasons.erase("");
  if (!report.judged) {
    return absl::StrCat("Not judged for leaks: ", absl::StrJoin(reasons, "; "), ".");
  }
  std::string text = report.leaks.empty()
                         ? "No leak found"
                         : absl::StrCat(Counted(std::ssize(report.leaks), "leak"), " found");
  if (!reasons.empty()) {
    absl::StrAppend(&text, " in the ", std::ranges::count(report.not_judged, ""), " of ",
                    report.jvms.size(), " JVMs that could be judged");
  }
  return text + ".";
}

std::vector<std::string> Excuses(const Report& report) {
  std::vector<std::string> sentences;
  for (const Excused& excused : report.excused) {
    std::string_view reason = excused.reason;
    absl::ConsumeSuffix(&reason, ".");
    const bool is_line = excused.holder.starts_with("what ");
    sentences.push_back(
        absl::StrCat(excused.holder, is_line ? " comes to " : " holds ",
                     excused.taken ? AmountOf(*excused.taken) : ByteSize(excused.retained_bytes),
                     " and is growing, but ", reason, "."));
    if (is_line) sentences.back().front() = 'W';
  }
  return sentences;
}

std::string HolderLine(const Holder& holder, const Report& report) {
  return absl::StrCat(
      holder.holder, ": ", ByteSize(holder.retained_bytes), InEntries(holder.entries),
      report.jvms.size() > 1 ? absl::StrCat(", in process ", holder.pid) : "", AddingLines(holder));
}

std::string MetadataHint(const Report& report) {
  const auto is_held = [](const Leak& leak) {
    return leak.resource == Resource::kHeap ||
           (leak.counted && !leak.holder.empty() && leak.holder != kRunningThread);
  };
  if (report.has_metadata || std::ranges::none_of(report.leaks, is_held) || report.dumps) return "";
  return "To see what removes from a holder, give weft report your jars: --sites app.jar";
}

}  // namespace weft
