#include "report/text_report.h"

#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "report/figures.h"
#include "report/site_table.h"
#include "report/text_table.h"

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

// Injection sees objects that a sample may miss.
bool Ran(const Row& row) { return row.allocated > 0 || row.injected > 0; }

template <typename T>
std::span<const T> First(const std::vector<T>& items, size_t limit) {
  return std::span(items).first(std::min(limit, items.size()));
}

std::string LeftOut(size_t count, size_t limit) {
  if (count <= limit) return "";
  return absl::StrCat("... and ", Grouped(static_cast<int64_t>(count - limit)),
                      " more; --all shows them\n");
}

std::string DescribeJvm(const Capture& jvm) {
  std::string run = absl::StrFormat("%s (process %d) ran %.1f s on %s", jvm.main, jvm.pid,
                                    static_cast<double>(jvm.uptime_ms) / 1000, jvm.jvm);
  std::string watch = absl::StrCat("  track ", Name(jvm.track), ", indirect ", Name(jvm.indirect),
                                   "; ", Counted(jvm.sites_woven, "site"), " woven in ",
                                   Counted(jvm.classes_woven, "class"));
  if (!jvm.generations.empty()) {
    absl::StrAppend(&watch, "; ", Counted(jvm.generations.back().last, "collection"));
  }
  if (!jvm.collector.empty()) absl::StrAppend(&watch, " (", jvm.collector, ")");
  if (jvm.reason != "exit") absl::StrAppend(&watch, "; captured at a ", jvm.reason);
  return Paragraph(run) + Paragraph(watch);
}

// One line of the totals.
struct Amount {
  int64_t Row::*objects;
  int64_t Row::*objects_error;
  int64_t Row::*bytes;
  int64_t Row::*bytes_error;
};

std::string Exactly(int64_t bytes, int64_t objects) {
  return absl::StrCat(ByteSize(bytes), " in ", Counted(objects, "object"));
}

// The exact part is given apart, as the sampled part's error may well be larger than it.
std::string Total(const Report& report, const Amount& amount) {
  int64_t objects = 0;
  int64_t bytes = 0;
  for (const Entry& entry : report.entries) {
    if (entry.row.*amount.objects_error > 0 || entry.row.*amount.bytes_error > 0) continue;
    objects += entry.row.*amount.objects;
    bytes += entry.row.*amount.bytes;
  }
  const Row& sum = report.total.row;
  if (sum.*amount.objects_error == 0 && sum.*amount.bytes_error == 0)
    return Exactly(bytes, objects);
  return absl::StrCat(Exactly(bytes, objects), ", and an estimated ",
                      ByteSize(sum.*amount.bytes - bytes), " ±", ByteSize(sum.*amount.bytes_error),
                      " in ", Grouped(sum.*amount.objects - objects), " ±",
                      Grouped(sum.*amount.objects_error), " more");
}

std::string Totals(const Report& report) {
  constexpr Amount kAllocated = {&Row::allocated, &Row::allocated_error, &Row::allocated_bytes,
                                 &Row::allocated_bytes_error};
  constexpr Amount kLive = {&Row::live, &Row::live_error, &Row::live_bytes, &Row::live_bytes_error};
  const Row& sum = report.total.row;
  if (!Ran(sum)) return "No allocation was recorded.\n";
  std::string text = absl::StrCat("Allocated  ", Total(report, kAllocated), "\n");
  if (report.total.followed) absl::StrAppend(&text, "Live       ", Total(report, kLive), "\n");
  if (!report.injections.empty() || sum.injected > 0) {
    absl::StrAppend(&text, "Injected   ", Exactly(sum.injected_bytes, sum.injected), "\n");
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
  std::string text = "Skipped, so their sites are not counted:\n";
  for (const Skipped& skipped : First(report.skipped, limit)) {
    text += Paragraph(absl::StrCat("  ", skipped.class_name, skipped.method.empty() ? "" : "#",
                                   skipped.method, ": ", skipped.reason));
  }
  return text + LeftOut(report.skipped.size(), limit);
}

std::string Notes(const Report& report) {
  std::string text;
  std::set<std::string_view> capped;
  for (const InjectionOutcome& outcome : report.injections) {
    if (!outcome.matched) {
      text += Paragraph(absl::StrCat(
          "Warning: ", outcome.origin, ": ",
          outcome.pattern.empty() ? "the injection" : absl::StrCat("\"", outcome.pattern, "\""),
          " matched no site", outcome.nearest.empty() ? "" : "; the nearest are ",
          absl::StrJoin(outcome.nearest, ", ")));
    } else if (outcome.capped && capped.insert(outcome.origin).second) {
      text += Paragraph(absl::StrCat("Note: ", outcome.origin, ": the leak reached max_bytes."));
    }
  }
  for (const std::string& note : report.notes) text += Paragraph(absl::StrCat("Note: ", note));
  return text;
}

}  // namespace

std::string TextReport(const Report& report, size_t limit) {
  std::string jvms;
  for (const Capture& jvm : First(report.jvms, limit)) jvms += DescribeJvm(jvm);
  std::vector<std::string> sections = {jvms + LeftOut(report.jvms.size(), limit),
                                       Totals(report),
                                       Sites(report, limit),
                                       Injected(report, limit),
                                       Idle(report, limit),
                                       SkippedList(report, limit),
                                       Notes(report)};
  std::erase(sections, "");
  return absl::StrJoin(sections, "\n");
}

std::string TextSummary(const Report& report) {
  const Entries entries = Select(report, Ran);
  return absl::StrCat(Totals(report),
                      entries.empty() ? "" : SiteTable(First(entries, kSummaryRows)),
                      TextCaveats(report));
}

std::string TextCaveats(const Report& report) {
  if (report.skipped.empty()) return Notes(report);
  return absl::StrCat(Notes(report),
                      "Note: Classes or methods skipped: ", Grouped(std::ssize(report.skipped)),
                      ". The text report lists them.\n");
}

}  // namespace weft
