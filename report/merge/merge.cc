#include "report/merge/merge.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "report/merge/blind_spots.h"
#include "report/merge/build_tools.h"
#include "verdict/judge.h"

namespace weft {
namespace {

constexpr int64_t Row::*kFigures[] = {&Row::allocated,     &Row::allocated_bytes, &Row::freed,
                                      &Row::live,          &Row::live_bytes,      &Row::injected,
                                      &Row::injected_bytes};
constexpr int64_t Row::*kErrors[] = {&Row::allocated_error, &Row::allocated_bytes_error,
                                     &Row::live_error, &Row::live_bytes_error};

auto Identity(const Row& row) {
  return std::tie(row.class_name, row.line, row.method, row.descriptor, row.bci, row.kind,
                  row.type);
}

struct ByIdentity {
  bool operator()(const Row* a, const Row* b) const { return Identity(*a) < Identity(*b); }
};

bool SumsFit(const std::vector<Capture>& captures) {
  double sum = 0;
  for (const Capture& capture : captures) {
    sum += static_cast<double>(capture.guards.woven + capture.guards.removed);
    for (const ClassCount& each : capture.heap.classes)
      sum += static_cast<double>(each.objects + each.bytes);
    for (const Snapshot& snapshot : capture.heap.snapshots) {
      for (const PathNode& node : snapshot.census.nodes)
        sum += static_cast<double>(node.objects + node.bytes + node.entries + node.structures);
      for (const Feed& feed : snapshot.feeds) sum += static_cast<double>(feed.objects + feed.bytes);
    }
    for (size_t i = 0; capture.resources && i < capture.resources->readings.size(); ++i) {
      for (const Holding& each : capture.resources->readings[i].holdings)
        sum += static_cast<double>(each.amount + each.garbage + each.pieces + each.error);
    }
    for (const Violation& each : capture.guards.violations) sum += static_cast<double>(each.count);
    for (const Row& row : capture.rows) {
      for (const auto figure : kFigures) sum += static_cast<double>(row.*figure);
      for (const auto error : kErrors) sum += static_cast<double>(row.*error);
      for (const GenerationCounts& counts : row.generations) {
        sum += static_cast<double>(counts.allocated + counts.freed + counts.survivors +
                                   counts.live_bytes);
      }
    }
  }
  return sum < 0x1p62;
}

void AddFigures(const Row& row, Row& sum) {
  for (const auto figure : kFigures) sum.*figure += row.*figure;
  for (const auto error : kErrors) {
    sum.*error = static_cast<int64_t>(std::ceil(std::hypot(sum.*error, row.*error)));
  }
  sum.estimated |= row.estimated;
}

void AddGenerations(const Row& row, const std::vector<GenerationSpan>& spans, Entry& entry) {
  for (const GenerationCounts& counts : row.generations) {
    const auto span = std::partition_point(spans.begin(), spans.end(), [&](const auto& earlier) {
      return earlier.last < counts.generation;
    });
    const int64_t last = span == spans.end() ? counts.generation : span->last;
    GenerationCounts& sum = entry.generations[{counts.generation, last}];
    sum.generation = counts.generation;
    sum.allocated += counts.allocated;
    sum.freed += counts.freed;
    sum.survivors += counts.survivors;
  }
}

std::vector<Entry> MergeRows(const std::vector<Capture>& captures) {
  std::map<const Row*, Entry, ByIdentity> merged;
  for (const Capture& capture : captures) {
    for (const Row& row : capture.rows) {
      Entry& entry = merged[&row];
      AddFigures(row, entry.row);
      if (row.injected_as) entry.row.injected_as = row.injected_as;
      AddGenerations(row, capture.generations, entry);
      entry.followed &= FollowsObjects(capture.track);
    }
  }
  std::vector<Entry> entries;
  for (auto& [key, entry] : merged) {
    Row& row = entry.row;
    std::tie(row.class_name, row.line, row.method, row.descriptor, row.bci, row.kind, row.type) =
        Identity(*key);
    entries.push_back(std::move(entry));
  }
  // What is certain counts first: one or two samples make a large estimate with a larger error.
  const auto weight = [](const Entry& entry) {
    const Row& row = entry.row;
    const int64_t live = entry.followed ? row.live_bytes : 0;
    return std::tuple(std::max<int64_t>(live - row.live_bytes_error, 0),
                      std::max<int64_t>(row.allocated_bytes - row.allocated_bytes_error, 0), live,
                      row.allocated_bytes);
  };
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const Entry& a, const Entry& b) { return weight(a) > weight(b); });
  return entries;
}

// A row keeps its live bytes through the spans that it leaves out.
std::vector<int64_t> Timeline(const Capture& capture) {
  if (!FollowsObjects(capture.track)) return {};
  const std::vector<GenerationSpan>& spans = capture.generations;
  std::vector<int64_t> changes(spans.size());
  for (const Row& row : capture.rows) {
    int64_t before = 0;
    for (const GenerationCounts& counts : row.generations) {
      const auto span =
          std::ranges::lower_bound(spans, counts.generation, {}, &GenerationSpan::last);
      if (span == spans.end()) break;
      changes[span - spans.begin()] += counts.live_bytes - std::exchange(before, counts.live_bytes);
    }
  }
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  return changes;
}

// A pattern is unmatched only if it matched in no JVM: a build tool loads none of the tests'
// classes.
void AddOutcome(InjectionOutcome outcome, std::vector<InjectionOutcome>& outcomes) {
  const auto same = std::find_if(outcomes.begin(), outcomes.end(), [&](const auto& other) {
    return other.origin == outcome.origin && other.pattern == outcome.pattern;
  });
  if (same == outcomes.end()) return outcomes.push_back(std::move(outcome));
  same->matched |= outcome.matched;
  same->capped |= outcome.capped;
  // The JVM that started last is the likeliest to be the program itself.
  if (!outcome.nearest.empty()) same->nearest = std::move(outcome.nearest);
  if (same->matched) same->nearest.clear();
}

// What a reader must know of a capture to read its figures rightly.
std::vector<std::string> Caveats(const Capture& capture, std::string_view not_judged,
                                 bool any_judged) {
  if (capture.track == Track::kOff) {
    if (!capture.guards.rules.empty()) return {};
    return {"Tracking was off, so no allocation was counted."};
  }
  std::vector<std::string> caveats;
  if (capture.classes_woven == 0) {
    caveats.push_back(absl::StrCat("No class was woven in process ", capture.pid,
                                   ": none that it loaded is in scope and has a site."));
  }
  if (!FollowsObjects(capture.track)) {
    caveats.emplace_back("Track count does not measure what is freed or live.");
  } else if (!capture.collected) {
    caveats.push_back(absl::StrCat("No full collection came before the capture of process ",
                                   capture.pid, ", so its live figures may include garbage."));
  }
  // If none was, the verdict itself says why.
  if (any_judged && !not_judged.empty()) {
    caveats.push_back(
        absl::StrCat("Process ", capture.pid, " was not judged for leaks: ", not_judged, "."));
  }
  return caveats;
}

void AddNotes(const std::vector<std::string>& more, std::vector<std::string>& notes) {
  for (const std::string& note : more) {
    if (std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(note);
  }
}

// Forked JVMs that run the same code have the same leak. The one where it is fastest stands for
// all.
void AddJudgements(const std::vector<Capture>& captures, Report& report) {
  std::vector<Leak> found;
  for (const Capture& capture : captures) {
    Judgement judgement = Judge(capture);
    report.judged |= judgement.not_judged.empty();
    report.not_judged.push_back(std::move(judgement.not_judged));
    std::ranges::move(judgement.leaks, std::back_inserter(found));
    std::ranges::move(judgement.excused, std::back_inserter(report.excused));
    std::ranges::move(judgement.holders, std::back_inserter(report.holders));
    if (judgement.account) report.accounts.push_back(*std::move(judgement.account));
    AddNotes(judgement.notes, report.notes);
  }
  std::ranges::stable_sort(report.holders, std::greater(), &Holder::retained_bytes);
  std::ranges::stable_sort(found, IsMoreUrgent);
  std::stable_partition(found.begin(), found.end(), [](const Leak& leak) {
    return !leak.holder.empty() || leak.resource != Resource::kHeap;
  });
  for (Leak& leak : found) {
    const auto same = [&](const Leak& other) {
      return other.resource == leak.resource && other.holder == leak.holder &&
             other.place == leak.place;
    };
    if (std::ranges::none_of(report.leaks, same)) report.leaks.push_back(std::move(leak));
  }
}

std::vector<ClassCount> MergeClasses(const std::vector<Capture>& captures) {
  std::map<std::string_view, ClassCount> sums;
  for (const Capture& capture : captures) {
    for (const ClassCount& count : capture.heap.classes) {
      ClassCount& sum = sums.try_emplace(count.name, ClassCount{count.name}).first->second;
      sum.objects += count.objects;
      sum.bytes += count.bytes;
    }
  }
  std::vector<ClassCount> classes;
  for (auto& [name, sum] : sums) classes.push_back(std::move(sum));
  std::ranges::stable_sort(classes, std::greater(), &ClassCount::bytes);
  return classes;
}

}  // namespace

absl::StatusOr<Report> MergeCaptures(std::vector<Capture> captures) {
  if (!SumsFit(captures)) return absl::DataLossError("damaged capture: its figures are too large");
  std::sort(captures.begin(), captures.end(), [](const Capture& a, const Capture& b) {
    return std::tie(a.start_time_ms, a.pid) < std::tie(b.start_time_ms, b.pid);
  });
  std::vector<std::string> left_out = LeaveOutBuildTools(captures);
  Report report{.entries = MergeRows(captures),
                .classes = MergeClasses(captures),
                .notes = std::move(left_out)};
  AddJudgements(captures, report);
  FindBlindSpots(captures, report);
  for (const Entry& entry : report.entries) {
    AddFigures(entry.row, report.total.row);
    if (!entry.row.injected_as) continue;
    // The total is of the heap.
    report.total.row.injected -= entry.row.injected;
    report.total.row.injected_bytes -= entry.row.injected_bytes;
  }
  // Rounded up at each of many rows, the total would be too wide.
  for (const auto error : kErrors) {
    double sum = 0;
    for (const Entry& entry : report.entries) sum = std::hypot(sum, entry.row.*error);
    report.total.row.*error = static_cast<int64_t>(std::ceil(sum));
  }
  for (Capture& capture : captures) {
    report.total.followed &= FollowsObjects(capture.track);
    AddNotes(Caveats(capture, report.not_judged[&capture - captures.data()], report.judged),
             report.notes);
    AddNotes(std::exchange(capture.notes, {}), report.notes);
    for (InjectionOutcome& outcome : std::exchange(capture.injections, {})) {
      AddOutcome(std::move(outcome), report.injections);
    }
    for (Skipped& skipped : std::exchange(capture.skipped, {})) {
      report.skipped.push_back(std::move(skipped));
    }
    report.guards_woven += capture.guards.woven;
    report.guards_removed += capture.guards.removed;
    AddRunFindings(std::exchange(capture.guards, {}), report.findings);
    report.timelines.push_back(Timeline(capture));
    capture.rows = {};
  }
  report.rules_run = std::ssize(report.findings.rules);
  std::sort(report.skipped.begin(), report.skipped.end());
  report.skipped.erase(std::unique(report.skipped.begin(), report.skipped.end()),
                       report.skipped.end());
  report.jvms = std::move(captures);
  return report;
}

}  // namespace weft
