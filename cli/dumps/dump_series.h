#ifndef WEFT_CLI_DUMPS_DUMP_SERIES_H_
#define WEFT_CLI_DUMPS_DUMP_SERIES_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/progress_line.h"
#include "base/system/scratch.h"
#include "capture/capture.h"
#include "cli/dumps/dumped_code.h"
#include "heap/hprof/dump.h"
#include "report/dumps/dump_diff.h"
#include "report/report.h"

namespace weft {

// By its contents or else by its name, so that a damaged one gets a dump's error.
bool IsHeapDump(const std::string& path);

// Heap dumps as the censuses of a capture. Only the latest's objects stay in memory.
class DumpSeries {
 public:
  // `bounds` are those of the metadata, or null without any.
  static absl::StatusOr<Report> ReportOn(std::vector<std::string> paths, bool thread_names,
                                         const std::vector<Bound>* bounds);
  static absl::StatusOr<DumpDiff> Compare(const std::string& before, const std::string& after);

 private:
  DumpSeries();

  absl::Status Add(const std::string& path);
  void Note(const hprof::Survey& survey, const std::string& path);
  void NoteUnmeasuredObjects();
  std::string WhyNoSeries() const;
  absl::Status AddRetained(Report& report);
  absl::StatusOr<Report> Judge(bool has_metadata);

  bool thread_names_ = false;
  heap::BoundTable bounds_;
  std::optional<DumpedCode> code_;
  ProgressLine progress_;
  Scratch scratch_;
  std::unique_ptr<hprof::Dump> latest_;
  Capture capture_;
  HeapDumps found_;
  std::vector<std::pair<std::string, std::optional<uint64_t>>> processes_;  // Main class and mark.
  std::vector<std::string> notes_;
};

}  // namespace weft

#endif  // WEFT_CLI_DUMPS_DUMP_SERIES_H_
