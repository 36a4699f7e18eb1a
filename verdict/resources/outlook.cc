#include "verdict/resources/outlook.h"

#include <algorithm>
#include <vector>

namespace weft::verdict {
namespace {

// The resident bytes that go with each unit of a resource, over all lines.
double ResidentPerUnit(const ResourceSeries& series, Resource resource, int64_t Footprint::*part) {
  if (series.footprints.empty()) return 0;
  const Footprint& footprint = series.footprints.back();
  double units = 0;
  for (const ResourceReading& reading : series.readings) {
    if (reading.at.uptime_ms != footprint.at.uptime_ms) continue;
    for (const Holding& holding : reading.holdings) {
      if (series.sources[holding.source].resource == resource)
        units += static_cast<double>(holding.amount + holding.garbage);
    }
  }
  return units == 0 ? 0 : static_cast<double>(footprint.*part) / units;
}

// What each unit of the line takes of a limit of this kind.
double CostOf(const ResourceLine& line, const ResourceSeries& series, LimitKind kind) {
  const ResourceSource& source = *SourcesOf(line, series, false).front().first;
  const auto only = [&](LimitKind wanted) {
    return kind == wanted && !source.declared ? 1.0 : 0.0;
  };
  const double memory = kind == LimitKind::kMemory ? 1 : 0;
  switch (line.resource) {
    case Resource::kClassLoaders:
      return kind == LimitKind::kMetaspace || kind == LimitKind::kMemory
                 ? MetaspaceOver(line, series).per_second / line.PerSecond(line.Gain())
                 : 0;
    case Resource::kThreads:
      return only(LimitKind::kThreads) +
             only(LimitKind::kMemory) * ResidentPerUnit(series, line.resource, &Footprint::stacks);
    case Resource::kDescriptors:
      return only(LimitKind::kDescriptors);
    case Resource::kDirect:
      if (source.mapped)
        return kind == LimitKind::kMappings ? line.Gain(&Stock::pieces) / line.Gain() : 0;
      if (kind == LimitKind::kBuffers) return source.capped ? 1 : 0;
      return memory * ResidentPerUnit(series, line.resource, &Footprint::direct);
    default:
      return memory * ResidentPerUnit(series, line.resource, &Footprint::native);
  }
}

}  // namespace

MetaspaceGrowth MetaspaceOver(const ResourceLine& line, const ResourceSeries& series) {
  const ResourceReading* first = nullptr;
  const ResourceReading* last = nullptr;
  for (const ResourceReading& reading : series.readings) {
    if (reading.metaspace_bytes == 0 || reading.at.uptime_ms > line.Last().at.uptime_ms) continue;
    if (first == nullptr || first->metaspace_at_ms < line.First().at.uptime_ms) first = &reading;
    last = &reading;
  }
  if (last == nullptr) return {};
  const int64_t millis = last->metaspace_at_ms - first->metaspace_at_ms;
  const int64_t gain = std::max<int64_t>(last->metaspace_bytes - first->metaspace_bytes, 0);
  return {last->metaspace_bytes,
          millis <= 0 ? 0 : static_cast<double>(gain) * 1000 / static_cast<double>(millis)};
}

std::optional<Outlook> OutlookOf(const ResourceLine& line, const ResourceSeries& series) {
  std::optional<Outlook> nearest;
  if (line.Gain() <= 0) return nearest;
  for (const ResourceLimit& limit : series.limits) {
    const double cost = CostOf(line, series, limit.kind);
    if (cost <= 0) continue;
    const double room = static_cast<double>(std::max<int64_t>(limit.most - limit.used, 0)) / cost;
    if (!nearest || room < nearest->room) nearest = {limit, room};
  }
  return nearest;
}

}  // namespace weft::verdict
