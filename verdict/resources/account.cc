#include "verdict/resources/account.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "base/trend.h"

namespace weft::verdict {
namespace {

constexpr std::pair<std::string_view, int64_t Footprint::*> kParts[] = {
    {"heap", &Footprint::heap},     {"metaspace", &Footprint::metaspace},
    {"code", &Footprint::code},     {"thread_stacks", &Footprint::stacks},
    {"direct", &Footprint::direct}, {"native", &Footprint::native},
    {"files", &Footprint::files}};

constexpr double kLeastPartGain = 2 << 20;
// The JIT and the collector take tens of megabytes as a program warms up.
constexpr int64_t kLargeUnexplained = 256 << 20;

AccountPart PartOf(std::string_view name, const std::vector<Footprint>& footprints, auto bytes_of) {
  std::vector<double> clock;
  std::vector<double> bytes;
  for (const Footprint& footprint : footprints) {
    clock.push_back(static_cast<double>(footprint.at.work_ms));
    bytes.push_back(static_cast<double>(std::invoke(bytes_of, footprint)));
  }
  AccountPart part{name, std::llround(bytes.back())};
  const Trend trend = TrendOf(clock, bytes);
  const double gain = bytes.back() - bytes[trend.from];
  const int64_t millis = footprints.back().at.uptime_ms - footprints[trend.from].at.uptime_ms;
  if (trend.course == Course::kSteady && gain >= kLeastPartGain && millis > 0)
    part.bytes_per_minute = std::llround(gain * 60'000 / static_cast<double>(millis));
  return part;
}

}  // namespace

std::optional<MemoryAccount> AccountOf(const Capture& capture) {
  if (!capture.resources || capture.resources->footprints.empty()) return std::nullopt;
  const std::vector<Footprint>& all = capture.resources->footprints;
  std::vector<Footprint> with_metaspace = all;
  std::erase_if(with_metaspace, [](const Footprint& each) { return each.metaspace == 0; });
  MemoryAccount account{capture.pid, all.back().resident};
  for (const auto& [name, part] : kParts) {
    if (part != &Footprint::metaspace) {
      account.parts.push_back(PartOf(name, all, part));
    } else if (all.back().metaspace > 0) {
      account.parts.push_back(PartOf(name, with_metaspace, part));
    }
  }
  // Where the metaspace is not known it is part of the rest, and the two must not be compared.
  const bool mostly_known = with_metaspace.size() * 2 > all.size();
  account.parts.push_back(mostly_known ? PartOf("unexplained", with_metaspace, Unexplained)
                                       : PartOf("unexplained", all, [](const Footprint& each) {
                                           return Unexplained(each) + each.metaspace;
                                         }));
  account.parts.back().bytes = Unexplained(all.back());
  return account;
}

bool MayHideLeak(const MemoryAccount& account) {
  const AccountPart& rest = account.parts.back();
  return rest.bytes_per_minute &&
         rest.bytes >= std::max(kLargeUnexplained, account.resident_bytes / 4);
}

}  // namespace weft::verdict
