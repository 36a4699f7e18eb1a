// A heap dump, as far as what its holders retain.

#include "heap/hprof/dump.h"
#include "specs/bounds/library_bounds.h"
#include "verdict/dumps.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const weft::heap::BoundTable bounds = [] {
    weft::heap::BoundTable table;
    for (const weft::Bound& bound : weft::LibraryBounds()) table.Add(bound);
    return table;
  }();
  weft::Scratch scratch(int64_t{1} << 30);
  const auto dump =
      weft::hprof::Dump::Open(weft::MappedFile({data, size}), scratch, {.thread_names = true});
  if (!dump.ok() || !(*dump)->Count(bounds).ok()) return 0;
  weft::Capture capture;
  capture.heap.snapshots.push_back({.reason = weft::kHeapDump, .census = (*dump)->census()});
  std::vector<std::vector<int64_t>> structures;
  for (const weft::Holder& holder : weft::verdict::JudgeDumps(capture).holders)
    structures.push_back(holder.structure.nodes);
  (*dump)->Retained(structures).IgnoreError();
  return 0;
}
