#include "agent/resources/hooks/metaspace.h"

#include <algorithm>
#include <string_view>

namespace weft::agent {
namespace {

constexpr int64_t kClassesToOutdate = 25;

// One of the counters that `jstat` reads, or null.
const char* PerfCounter(const HotSpot& hotspot, std::string_view name) {
  constexpr int kFirstEntryAt = 24;
  constexpr int kEntriesAt = 28;
  constexpr int kNameAt = 4;
  constexpr int kDataAt = 16;
  const auto field = hotspot.Address("PerfMemory", "_start");
  const char* const start =
      field && hotspot.IsSet("UsePerfData") ? Load<const char*>(*field) : nullptr;
  if (start == nullptr) return nullptr;
  const char* entry = start + Load<int32_t>(start + kFirstEntryAt);
  for (int left = Load<int32_t>(start + kEntriesAt); left > 0;
       --left, entry += Load<int32_t>(entry)) {
    if (entry + Load<int32_t>(entry + kNameAt) == name)
      return entry + Load<int32_t>(entry + kDataAt);
  }
  return nullptr;
}

}  // namespace

Metaspace::Metaspace(const HotSpot& hotspot)
    : used_(PerfCounter(hotspot, "sun.gc.metaspace.used")),
      committed_(PerfCounter(hotspot, "sun.gc.metaspace.capacity")) {}

Metaspace::Use Metaspace::Counters(int64_t uptime_ms) const {
  if (used_ == nullptr || committed_ == nullptr) return {};
  return {Load<int64_t>(used_), Load<int64_t>(committed_), uptime_ms};
}

void Metaspace::Poll(int64_t uptime_ms) {
  const Use now = Counters(uptime_ms);
  if (now.used == latest_.used) return;
  latest_ = now;
  classes_then_ = classes_loaded;
}

bool Metaspace::IsOutdated() const {
  return classes_loaded - classes_then_ >= std::max(kClassesToOutdate, classes_loaded / 50);
}

}  // namespace weft::agent
