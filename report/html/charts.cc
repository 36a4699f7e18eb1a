#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "report/html/page_data.h"
#include "report/words/figures.h"
#include "report/words/resources.h"

namespace weft::html {
namespace {

struct Layer {
  std::string name;
  int64_t leak = 0;  // Its number, if it is one.
};

struct Chart {
  std::string title;
  std::string jvm;
  std::string_view caption;
  bool in_bytes = true;
  std::vector<Layer> layers;                 // From the bottom up.
  std::vector<std::vector<int64_t>> points;  // Milliseconds, and then each layer's amount.
  std::optional<int64_t> limit;
  std::string limit_name;
  std::optional<int64_t> seconds_left;
  int64_t rank = INT64_MAX;  // The number of the leak that it is about.
};

Layer LayerOf(const Leak& leak, const Report& report) {
  const int64_t number = NumberOf(leak, report);
  return {absl::StrCat("Leak ", number), number};
}

void AddPoints(const std::vector<verdict::Moment>& moments, Chart& chart) {
  for (const verdict::Moment& moment : moments) {
    std::vector<int64_t> point = {moment.uptime_ms, moment.all};
    for (const int64_t amount : moment.leaks) {
      point[1] -= amount;
      point.push_back(amount);
    }
    chart.points.push_back(std::move(point));
  }
}

void SetHeapLimit(const Capture& capture, Chart& chart) {
  if (capture.heap.most_bytes == 0) return;
  chart.limit = capture.heap.most_bytes;
  chart.limit_name = absl::StrCat("the heap's limit of ", ByteSize(*chart.limit));
}

Chart HeapChart(const ShownJvm& jvm, const Report& report) {
  Chart chart{.title = "Heap",
              .caption = report.dumps ? "Reachable bytes in each dump, by the time since the first."
                                      : "Reachable bytes, counted exactly at each census.",
              .layers = {{jvm.leaks.empty() ? "Reachable" : "The rest"}}};
  for (const Leak* leak : jvm.leaks) {
    chart.layers.push_back(LayerOf(*leak, report));
    if (leak->resource != Resource::kHeap || chart.rank != INT64_MAX) continue;
    chart.rank = NumberOf(*leak, report);
    chart.seconds_left = leak->exhausted_in_s;
  }
  AddPoints(jvm.heap->moments, chart);
  SetHeapLimit(*jvm.capture, chart);
  return chart;
}

Chart LevelChart(const Capture& capture) {
  Chart chart{.title = "Heap after collections",
              .caption = "The least that collections left in use. It may include garbage.",
              .layers = {{"In use"}}};
  for (const HeapLevel& level : capture.heap.levels)
    chart.points.push_back({level.uptime_ms, level.bytes});
  SetHeapLimit(capture, chart);
  return chart;
}

Chart GenerationChart(const Capture& capture, const Report& report) {
  Chart chart{.title = "Watched sites",
              .caption = "Bytes at the end of each generation, with garbage and estimates.",
              .layers = {{"Not yet freed"}}};
  const std::vector<int64_t>& bytes = report.timelines[&capture - report.jvms.data()];
  for (size_t i = 0; i < bytes.size(); ++i)
    chart.points.push_back({capture.generations[i].end_ms, bytes[i]});
  return chart;
}

bool IsInUnitOf(const ResourceLimit& limit, Resource resource) {
  return (limit.kind == LimitKind::kBuffers && resource == Resource::kDirect) ||
         (limit.kind == LimitKind::kDescriptors && resource == Resource::kDescriptors);
}

Chart ResourceChart(const Leak& leak, const Capture& capture, const Report& report) {
  const Taken total = TotalTaken(leak);
  Chart chart{.title = std::string(WhatIsLeaked(leak)),
              .caption = total.error > 0 ? "Acquired and not released, estimated from samples."
                                         : "Acquired and not released.",
              .in_bytes = IsInBytes(leak.resource),
              .layers = {{"Other lines"}, LayerOf(leak, report)},
              .seconds_left = leak.exhausted_in_s,
              .rank = NumberOf(leak, report)};
  chart.title.front() = absl::ascii_toupper(chart.title.front());
  if (report.leaks.size() > 1) absl::StrAppend(&chart.title, ", leak ", chart.rank);
  const std::vector<verdict::Moment> moments = verdict::ResourceOverTime(capture, leak);
  AddPoints(moments, chart);
  if (moments.empty() || !leak.exhausted_in_s) return chart;
  if (leak.limit && IsInUnitOf(*leak.limit, leak.resource)) {
    chart.limit = leak.limit->most;
    chart.limit_name = LimitName(*leak.limit);
    return chart;
  }
  // A limit of something else is drawn at the amount that would reach it.
  const double room = total.per_minute * static_cast<double>(*leak.exhausted_in_s) / 60;
  chart.limit = std::llround(std::min(static_cast<double>(moments.back().all) + room, 0x1p62));
  chart.limit_name = leak.limit ? "enough to reach " + LimitName(*leak.limit)
                                : std::string("enough to fill the heap");
  return chart;
}

Chart ResidentChart(const ResourceSeries& series) {
  Chart chart{.title = "Resident memory",
              .caption = "The process's pages in RAM. The heap's grow as the JVM first uses them.",
              .layers = {{"files"},
                         {"code"},
                         {"metaspace"},
                         {"thread stacks"},
                         {"unexplained"},
                         {"heap"},
                         {"direct"},
                         {"native"}}};
  for (const Footprint& each : series.footprints) {
    chart.points.push_back({each.at.uptime_ms, each.files, each.code, each.metaspace, each.stacks,
                            Unexplained(each), each.heap, each.direct, each.native});
  }
  const auto limit = std::ranges::find(series.limits, LimitKind::kMemory, &ResourceLimit::kind);
  if (limit != series.limits.end()) {
    chart.limit = limit->most;
    chart.limit_name = LimitName(*limit);
  }
  return chart;
}

std::vector<Chart> ChartsOf(const ShownJvm& jvm, const Report& report) {
  const Capture& capture = *jvm.capture;
  std::vector<Chart> charts = {jvm.heap ? HeapChart(jvm, report)
                                        : GenerationChart(capture, report)};
  if (capture.heap.waits_for_rise || charts.front().points.size() < 2)
    charts.push_back(LevelChart(capture));
  for (const Leak* leak : jvm.leaks) {
    if (leak->resource != Resource::kHeap) charts.push_back(ResourceChart(*leak, capture, report));
  }
  if (capture.resources) charts.push_back(ResidentChart(*capture.resources));
  for (Chart& chart : charts) chart.jvm = jvm.name;
  return charts;
}

void WriteChart(const Chart& chart, JsonWriter& json) {
  json.Key("title").Value(chart.title);
  json.Key("jvm").Value(chart.jvm);
  json.Key("caption").Value(chart.caption);
  json.Key("inBytes").Value(chart.in_bytes);
  json.Key("limit").Value(chart.limit);
  json.Key("limitName").Value(chart.limit_name);
  json.Key("secondsLeft").Value(chart.seconds_left);
  WriteList("layers", chart.layers, json, [&](const Layer& layer) {
    json.Key("name").Value(layer.name);
    json.Key("leak").Value(layer.leak);
  });
  json.Key("points").Open('[');
  for (const std::vector<int64_t>& point : chart.points) {
    json.Open('[');
    for (const int64_t figure : point) json.Value(figure);
    json.Close(']');
  }
  json.Close(']');
}

}  // namespace

void WriteCharts(const Report& report, const std::vector<ShownJvm>& jvms, JsonWriter& json) {
  std::vector<Chart> charts;
  for (const ShownJvm& jvm : jvms)
    std::ranges::move(ChartsOf(jvm, report), std::back_inserter(charts));
  std::erase_if(charts, [](const Chart& chart) { return chart.points.size() < 2; });
  std::ranges::stable_sort(charts, {}, &Chart::rank);
  WriteList("charts", charts, json, [&](const Chart& chart) { WriteChart(chart, json); });
}

}  // namespace weft::html
