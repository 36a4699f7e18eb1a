#ifndef WEFT_REPORT_HEAP_DUMPS_H_
#define WEFT_REPORT_HEAP_DUMPS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "capture/capture.h"
#include "heap/census.h"
#include "heap/dump_findings.h"

namespace weft {

struct DumpFile {
  std::string path;
  int64_t time_ms = 0;  // Since the Unix epoch.
  bool cut_short = false;
  std::vector<ClassCount> classes;  // The heaviest first.
  int64_t objects = 0;              // Their sums.
  int64_t bytes = 0;
};

// What only a report of heap dumps has. All but `files` and `series` is of the latest.
struct HeapDumps {
  const Census& census() const { return series.heap.snapshots.back().census; }

  std::vector<DumpFile> files;
  // A census for each dump, or for the latest alone if they cannot be compared. It has no limit for
  // the heap. Its origins are the contents of strings, and no report shows them.
  Capture series;
  std::vector<std::string> loaded_classes;  // Sorted.
  int64_t reachable_bytes = 0;              // By strong references.
  int64_t soft_bytes = 0;                   // By soft ones only.
  int64_t thread_count = 0;
  std::vector<DumpedThread> threads;  // Those that retain most, in that order.
  std::vector<StrayLoaders> stray_loaders;
};

}  // namespace weft

#endif  // WEFT_REPORT_HEAP_DUMPS_H_
