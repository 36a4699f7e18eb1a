#ifndef WEFT_HEAP_HPROF_RECORDS_READING_H_
#define WEFT_HEAP_HPROF_RECORDS_READING_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>

#include "absl/status/status.h"
#include "base/parallel_for.h"
#include "base/system/mapped_file.h"
#include "heap/hprof/records/outline.h"

namespace weft::hprof {

// Reads the instances and arrays of some stretches again, on all cores. For each, `make_visitor()`
// gives a `bool(const ObjectRecord&, heap::Ref)`, which returns false for an object that does not
// fit its class.
absl::Status ForEachObject(const MappedFile& file, const Outline& outline,
                           const std::vector<Stretch>& stretches,
                           const std::function<void(double)>& progress, auto&& make_visitor) {
  std::atomic<uint64_t> done = 0;
  std::mutex mutex;
  uint64_t misfit = UINT64_MAX;
  ParallelFor(stretches.size(), [&](size_t i) {
    const uint64_t first = stretches[i].first;
    const uint64_t end = stretches[i].end;
    auto visit = make_visitor();
    ObjectIds::Hint hint;
    ObjectRecord object;
    for (Cursor in(outline.bytes, first, end); in.at() < end;) {
      // The first reading has checked all this, but the file may have changed since.
      const auto tag = static_cast<HeapTag>(in.U1());
      const bool sound = IsObject(tag) && ReadObject(tag, in, object) && object.first <= end;
      const heap::Ref number = sound ? outline.ids->Start(object.id, hint).Finish() : 0;
      if (number == 0 || !visit(object, number)) [[unlikely]] {
        const std::lock_guard lock(mutex);
        misfit = std::min(misfit, object.offset);
        break;
      }
    }
    file.Release(first, end);
    progress(static_cast<double>(done += end - first) / static_cast<double>(file.bytes().size()));
  });
  if (misfit == UINT64_MAX) return absl::OkStatus();
  return Damaged(misfit, "the object does not fit its class");
}

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_RECORDS_READING_H_
