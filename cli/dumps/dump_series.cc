#include "cli/dumps/dump_series.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "base/system/mapped_file.h"
#include "report/words/figures.h"
#include "report/words/text_table.h"
#include "specs/bounds/library_bounds.h"
#include "verdict/dumps.h"
#include "verdict/series/ownership.h"
#include "verdict/series/paths.h"

namespace weft {
namespace {

// Before a large file is unpacked, or an earlier one is read.
absl::StatusOr<hprof::Header> HeaderOf(const std::string& path) {
  const std::string start = MappedFile::StartOf(path, hprof::kHeaderBytes);
  if (start.empty()) WEFT_RETURN_IF_ERROR(ReadFileStart(path, 1).status());
  absl::StatusOr<hprof::Header> header = hprof::ReadHeader(start);
  if (!header.ok()) return At(path, header.status());
  return header;
}

}  // namespace

bool IsHeapDump(const std::string& path) {
  return MappedFile::StartOf(path, hprof::kMagic.size()) == hprof::kMagic ||
         (!IsFolder(path) && (absl::EndsWithIgnoreCase(path, ".hprof") ||
                              absl::EndsWithIgnoreCase(path, ".hprof.gz")));
}

DumpSeries::DumpSeries()
    : progress_(std::cerr, isatty(STDERR_FILENO) != 0),
      scratch_(Scratch::DefaultBudget()),
      capture_{.reason = kHeapDump} {}

void DumpSeries::Note(const hprof::Survey& survey, const std::string& path) {
  const auto note = [&](const auto&... words) { notes_.push_back(absl::StrCat(words...)); };
  if (latest_->cut_short()) {
    note(path,
         " is truncated: it ends before the heap does. Its figures are of the objects that it "
         "has, and what is missing may keep some of those too.");
  }
  if (latest_->sizes().assumed) {
    note(path,
         " does not say how its JVM lays out objects, so their sizes are those of HotSpot's "
         "defaults.");
  }
  if (survey.objects_of_unknown_classes > 0) {
    note(path, " lacks the classes of ", Counted(survey.objects_of_unknown_classes, "object"),
         ", so the fields of those are not counted or followed.");
  }
  if (survey.threads.unmeasured > 0)
    note(path, " has too many threads to measure, and ", Grouped(survey.threads.unmeasured),
         " were left out.");
  if (survey.unmeasured_loaders > 0)
    note(path, " has too many class loaders to measure, and ", Grouped(survey.unmeasured_loaders),
         " were left out.");
}

// Nearly every dump has a few, so it is said only of those whose classes are listed.
void DumpSeries::NoteUnmeasuredObjects() {
  const hprof::SizeFacts& sizes = latest_->sizes();
  if (sizes.assumed || sizes.unmeasured_objects == 0) return;
  notes_.push_back(absl::StrCat(
      found_.files.back().path, " does not show the size of ",
      Counted(sizes.unmeasured_objects, "object"),
      " of the JDK's classes, so any fields that the JVM adds to those are not counted."));
}

absl::Status DumpSeries::Add(const std::string& path) {
  latest_.reset();
  constexpr size_t kWidestName = 36;
  const std::string name = Shortened(path.substr(path.rfind('/') + 1), kWidestName);
  const auto show = [this, name](std::string_view step, double share) {
    const int percent = static_cast<int>(std::min(share, 1.0) * 100);
    progress_.Show(
        absl::StrCat(name, ": ", step, percent > 0 ? absl::StrCat(", ", percent, "%") : ""));
  };
  WEFT_ASSIGN_OR_RETURN(MappedFile file,
                        MappedFile::Open(path, [&](double share) { show("unpacking", share); }));
  const bool packed = file.packed();
  absl::StatusOr<std::unique_ptr<hprof::Dump>> dump =
      hprof::Dump::Open(std::move(file), scratch_, {thread_names_, show});
  if (!dump.ok()) return packed ? At("when unpacked", dump.status()) : dump.status();
  latest_ = *std::move(dump);
  const hprof::Process& process = latest_->process();
  if (code_) code_->Read(process, latest_->time_ms(), bounds_);
  WEFT_ASSIGN_OR_RETURN(hprof::Survey survey, latest_->Count(bounds_));
  Note(survey, path);

  DumpFile& described = found_.files.emplace_back(
      DumpFile{path, latest_->time_ms(), latest_->cut_short(), std::move(survey.classes)});
  for (const ClassCount& count : described.classes) {
    described.objects += count.objects;
    described.bytes += count.bytes;
  }
  capture_.main = process.main_class;
  found_.loaded_classes = process.class_names;
  found_.thread_count = survey.threads.count;
  found_.threads = std::move(survey.threads.largest);
  found_.stray_loaders = std::move(survey.stray_loaders);
  processes_.emplace_back(process.main_class, process.mark);

  const int64_t elapsed_ms = described.time_ms - found_.files.front().time_ms;
  HeapSeries& heap = capture_.heap;
  heap.snapshots.push_back(
      {kHeapDump, {elapsed_ms, elapsed_ms}, 0, std::ssize(process.class_names), latest_->census()});
  bounds_.AddThoseOfLocals(heap.snapshots.back().census);
  heap.origins = OriginsOf(process);
  // It only decides whether a bound leaves room.
  heap.most_bytes = std::max(process.likely_most_bytes, 2 * described.bytes);
  return absl::OkStatus();
}

std::string DumpSeries::WhyNoSeries() const {
  for (size_t i = 0; found_.files.size() > 1 && i < found_.files.size(); ++i) {
    const DumpFile& file = found_.files[i];
    if (file.cut_short) return absl::StrCat(file.path, " is truncated, so it cannot be compared");
    if (i == 0) continue;
    const std::string both = absl::StrCat(found_.files[i - 1].path, " and ", file.path);
    if (processes_[i] != processes_[i - 1])
      return both + " are of different processes, which weft diff can compare";
    if (file.time_ms == found_.files[i - 1].time_ms) return both + " are of the same moment";
  }
  return "";
}

absl::Status DumpSeries::AddRetained(Report& report) {
  const Census& census = capture_.heap.snapshots.back().census;
  const verdict::Ownership ownership(capture_);
  // A leak may lie inside a holder, so each list has a tree of its own.
  const auto measure = [&](auto& list) -> absl::Status {
    std::vector<std::pair<std::string, std::vector<int64_t>>> structures;
    for (const auto& each : list) structures.emplace_back(each.holder, each.structure.nodes);
    WEFT_ASSIGN_OR_RETURN(const std::vector<heap::Retention> retentions,
                          latest_->Retained(verdict::NodesOfHolders(census, structures)));
    for (size_t i = 0; i < list.size(); ++i) {
      Structure& structure = list[i].structure;
      const auto [bytes, shared_bytes, sharer] = retentions[i];
      structure.retained_bytes = bytes;
      structure.shared_bytes = shared_bytes;
      if (sharer != 0) structure.shared_with = verdict::HolderOf(census, sharer, ownership);
    }
    return absl::OkStatus();
  };
  WEFT_RETURN_IF_ERROR(measure(report.holders));
  WEFT_RETURN_IF_ERROR(measure(report.leaks));
  for (Holder& holder : report.holders)
    holder.retained_bytes = holder.structure.retained_bytes.value_or(0);
  std::ranges::stable_sort(report.holders, std::greater(), &Holder::retained_bytes);
  for (StrayLoaders& loaders : found_.stray_loaders) {
    loaders.path = verdict::PathTo(census, loaders.node);
    loaders.holder = verdict::HolderOf(census, loaders.node, ownership);
  }
  return absl::OkStatus();
}

absl::StatusOr<Report> DumpSeries::Judge(bool has_metadata) {
  std::vector<Snapshot>& snapshots = capture_.heap.snapshots;
  const std::string no_series = WhyNoSeries();
  if (!no_series.empty()) snapshots.erase(snapshots.begin(), snapshots.end() - 1);
  if (code_) capture_.heap.adds = code_->adds();
  Judgement judgement = verdict::JudgeDumps(capture_);
  if (!no_series.empty()) judgement.not_judged = no_series;
  Report report{.leaks = std::move(judgement.leaks),
                .excused = std::move(judgement.excused),
                .holders = std::move(judgement.holders),
                .classes = found_.files.back().classes,
                .not_judged = {judgement.not_judged},
                .judged = judgement.not_judged.empty(),
                .violation_blind_spots = {"a heap dump does not show how APIs were used"}};
  if (!report.judged) report.leak_blind_spots = {judgement.not_judged};
  WEFT_RETURN_IF_ERROR(AddRetained(report));
  if (!report.leaks.empty() && snapshots.size() == 2)
    notes_.emplace_back(
        "Two dumps show that a structure grew. A third would show whether it goes on.");
  if (!report.leaks.empty() && !has_metadata && code_ && !code_->complete()) {
    notes_.emplace_back(
        "Some of the program's code is not on this machine as it was, so a limit that it sets "
        "to a structure was not seen. Give it with --sites.");
  }
  capture_.heap.most_bytes = 0;  // It was only a guess.
  found_.series = std::move(capture_);
  const Census& census = found_.census();
  for (const PathNode& node : census.nodes) {
    if (census.steps[node.step].kind == StepKind::kSoft) found_.soft_bytes += node.bytes;
  }
  found_.reachable_bytes = census.nodes.front().bytes - found_.soft_bytes;
  report.dumps = std::move(found_);
  report.notes = std::move(notes_);
  return report;
}

absl::StatusOr<Report> DumpSeries::ReportOn(std::vector<std::string> paths, bool thread_names,
                                            const std::vector<Bound>* bounds) {
  std::vector<std::pair<int64_t, std::string>> by_time;
  for (std::string& path : paths) {
    WEFT_ASSIGN_OR_RETURN(const hprof::Header header, HeaderOf(path));
    by_time.emplace_back(header.time_ms, std::move(path));
  }
  std::ranges::stable_sort(by_time, {}, [](const auto& each) { return each.first; });
  DumpSeries series;
  series.thread_names_ = thread_names;
  if (by_time.size() > 1) {
    for (const Bound& bound : LibraryBounds()) series.bounds_.Add(bound);
    for (const Bound& bound : bounds != nullptr ? *bounds : std::vector<Bound>())
      series.bounds_.Add(bound);
    series.code_.emplace();
  }
  for (const auto& [time_ms, path] : by_time) WEFT_RETURN_IF_ERROR(At(path, series.Add(path)));
  series.NoteUnmeasuredObjects();
  return series.Judge(bounds != nullptr);
}

absl::StatusOr<DumpDiff> DumpSeries::Compare(const std::string& before, const std::string& after) {
  for (const std::string& path : {before, after}) WEFT_RETURN_IF_ERROR(HeaderOf(path).status());
  DumpSeries series;
  for (const std::string& path : {before, after}) {
    WEFT_RETURN_IF_ERROR(At(path, series.Add(path)));
    series.NoteUnmeasuredObjects();
  }
  return DumpDiff(series.found_.files.front(), series.found_.files.back(),
                  verdict::GrownStructures(series.capture_), std::move(series.notes_));
}

}  // namespace weft
