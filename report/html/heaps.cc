#include "report/html/page_data.h"

namespace weft::html {
namespace {

// `leaks` has the number of the leak that each node is, or 0. `before` may be empty.
void WriteCensus(const Census& census, const std::vector<int64_t>& leaks,
                 const std::vector<int64_t>& before, const Application& application,
                 JsonWriter& json) {
  json.Key("steps").Open('[');
  for (const PathStep& step : census.steps)
    WriteTuple(json, step.name, application.HasStep(step.name));
  json.Close(']');
  json.Key("types").Value(census.types);
  json.Key("nodes").Open('[');
  for (size_t id = 0; id < census.nodes.size(); ++id) {
    const PathNode& node = census.nodes[id];
    WriteTuple(json, node.parent, node.step, node.type, node.structures, node.entries, node.bytes,
               before.empty() ? std::nullopt : std::optional(before[id]), leaks[id]);
  }
  json.Close(']');
}

void WriteHeap(const ShownJvm& jvm, const Report& report, const Application& application,
               JsonWriter& json) {
  const HeapSeries& series = jvm.capture->heap;
  const Snapshot& snapshot = series.snapshots[jvm.heap->snapshot];
  std::vector<int64_t> leaks(snapshot.census.nodes.size());
  for (size_t i = 0; i < jvm.leaks.size(); ++i) {
    for (const int64_t node : jvm.heap->nodes[i]) leaks[node] = NumberOf(*jvm.leaks[i], report);
  }
  json.Key("jvm").Value(jvm.name);
  json.Key("limit").Value(series.most_bytes);
  json.Key("atMs").Value(snapshot.at.uptime_ms);
  json.Key("sinceMs").Value(series.snapshots[jvm.heap->baseline].at.uptime_ms);
  WriteCensus(snapshot.census, leaks, jvm.heap->bytes_before, application, json);
}

}  // namespace

void WriteHeaps(const Report& report, const std::vector<ShownJvm>& jvms,
                const Application& application, JsonWriter& json) {
  json.Key("heaps").Open('[');
  for (const ShownJvm& jvm : jvms) {
    if (!jvm.heap) continue;
    json.Open('{');
    WriteHeap(jvm, report, application, json);
    json.Close('}');
  }
  json.Close(']');
}

}  // namespace weft::html
