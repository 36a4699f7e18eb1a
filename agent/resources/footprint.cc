#include "agent/resources/footprint.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "agent/census/routes/heap_layout.h"
#include "base/system/system_files.h"

namespace weft::agent {
namespace {

constexpr size_t kMostBlocksProbed = 512;
constexpr uint64_t kLargestGuardPages = 8;

int64_t ResidentBytes(uint64_t start, uint64_t end) {
  const uint64_t page = getpagesize();
  std::array<unsigned char, 2048> present{};
  int64_t bytes = 0;
  for (uint64_t at = start / page * page; at < end; at += present.size() * page) {
    const uint64_t pages = std::min(present.size(), (end - at + page - 1) / page);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (mincore(reinterpret_cast<void*>(at), pages * page, present.data()) != 0) continue;
    for (uint64_t i = 0; i < pages; ++i) {
      const uint64_t inside = std::min(at + (i + 1) * page, end) - std::max(at + i * page, start);
      if ((present[i] & 1) != 0) bytes += static_cast<int64_t>(inside);
    }
  }
  return bytes;
}

// What is allocated but was never touched is not resident.
int64_t ResidentIn(std::span<const Acquisition> samples, Channel channel) {
  const size_t step =
      std::ranges::count(samples, channel, &Acquisition::channel) / kMostBlocksProbed + 1;
  double all = 0;
  double probed = 0;
  double resident = 0;
  size_t seen = 0;
  for (const Acquisition& sample : samples) {
    if (sample.channel != channel) continue;
    all += sample.weight * static_cast<double>(sample.amount);
    if (seen++ % step != 0) continue;
    probed += sample.weight * static_cast<double>(sample.amount);
    resident += sample.weight *
                static_cast<double>(ResidentBytes(sample.value, sample.value + sample.amount));
  }
  return probed == 0 ? 0 : std::llround(all * resident / probed);
}

struct Mapping {
  uint64_t start = 0;
  uint64_t end = 0;
  std::string access;
  std::string name;
};

Mapping ParseMapping(const std::string& line) {
  Mapping mapping;
  char dash = 0;
  std::string unused;
  std::istringstream(line) >> std::hex >> mapping.start >> dash >> mapping.end >> mapping.access >>
      unused >> unused >> unused >> mapping.name;
  return mapping;
}

// A stack lies right above its few guard pages.
bool IsStack(const Mapping& mapping, const Mapping& below) {
  return mapping.name == "[stack]" ||
         (mapping.name.empty() && mapping.access == "rw-p" && below.access == "---p" &&
          below.end == mapping.start &&
          below.end - below.start <= kLargestGuardPages * getpagesize());
}

}  // namespace

std::optional<Footprint> FootprintMeter::Measure(std::span<const Acquisition> samples,
                                                 int64_t metaspace) {
  const bool shared_heap = hotspot_.IsSet("UseZGC");
  if (!heap_) {
    heap_.emplace();
    if (const auto layout = shared_heap ? std::nullopt : HeapLayout::Find(hotspot_, java_version_))
      heap_ = {layout->heap_start, layout->heap_start + layout->heap_bytes};
  }
  const auto kibibytes = [](std::string_view key) { return NumberIn("/proc/self/status", key); };
  const auto anonymous = kibibytes("RssAnon:");
  if (!anonymous || (!shared_heap && heap_->second == 0)) return std::nullopt;
  const int64_t shared = kibibytes("RssShmem:").value_or(0) << 10;
  Footprint footprint{.files =
                          (kibibytes("RssFile:").value_or(0) << 10) + (shared_heap ? 0 : shared)};
  // Before it had generations, ZGC mapped its heap three times, and the kernel counts each.
  const bool has_generations = java_version_ >= 24 || hotspot_.IsSet("ZGenerational");
  int64_t in_views = 0;
  std::set<uint64_t> blocks = {UINT64_MAX};
  for (const Acquisition& sample : samples) {
    if (sample.channel <= kUnsafeBlocks) blocks.insert(sample.value);
  }
  Mapping below;
  for (const std::string& line : LinesOf("/proc/self/maps")) {
    Mapping mapping = ParseMapping(line);
    const bool is_own = mapping.name.empty() && mapping.access != "---p";
    if (mapping.start < heap_->second && mapping.end > heap_->first) {
      if (is_own) {
        footprint.heap += ResidentBytes(std::max(mapping.start, heap_->first),
                                        std::min(mapping.end, heap_->second));
      }
    } else if (shared_heap && absl::StrContains(mapping.name, "java_heap")) {
      in_views += ResidentBytes(mapping.start, mapping.end);
    } else if (is_own && mapping.access == "rwxp") {
      footprint.code += ResidentBytes(mapping.start, mapping.end);
    } else if (IsStack(mapping, below)) {
      // The kernel may have joined it to the large blocks above.
      footprint.stacks +=
          ResidentBytes(mapping.start, std::min(mapping.end, *blocks.lower_bound(mapping.start)));
    }
    below = std::move(mapping);
  }
  if (shared_heap) footprint.heap = in_views / (has_generations ? 1 : 3);
  footprint.resident = (*anonymous << 10) + (shared_heap ? footprint.heap : 0) + footprint.files;
  footprint.direct = ResidentIn(samples, kUnsafeBlocks);
  footprint.native = ResidentIn(samples, kBlocks);
  footprint.metaspace = metaspace;
  // The parts are measured a little after the whole, and the last four are estimates.
  int64_t left = footprint.resident - footprint.files;
  for (int64_t* part : {&footprint.heap, &footprint.code, &footprint.direct, &footprint.native,
                        &footprint.metaspace, &footprint.stacks}) {
    *part = std::min(*part, left);
    left -= *part;
  }
  return footprint;
}

}  // namespace weft::agent
