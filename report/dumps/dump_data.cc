#include "report/dumps/dump_data.h"

#include <optional>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/places.h"
#include "base/escaping.h"
#include "report/words/holder_facts.h"

namespace weft {
namespace {

struct CsvRow {
  std::string_view kind;
  std::string name;
  std::string type;
  int64_t bytes = 0;
  std::optional<int64_t> count;
  std::string place;
  std::vector<std::string> path;
};

void AppendRow(const CsvRow& row, std::string& csv) {
  absl::StrAppend(&csv, row.kind);
  for (const std::string& text : {row.name, row.type}) AppendCsvField(text, csv += ',');
  absl::StrAppend(&csv, ",", row.bytes, ",", row.count ? absl::StrCat(*row.count) : "");
  for (const std::string& text : {row.place, absl::StrJoin(row.path, " > ")})
    AppendCsvField(text, csv += ',');
  csv += '\n';
}

void WriteThread(const DumpedThread& thread, JsonWriter& json) {
  json.Key("type").Value(thread.type);
  json.Key("name").Value(thread.name);
  json.Key("retained_bytes").Value(thread.retained_bytes);
  json.Key("frames_left_out").Value(thread.frames_left_out);
  WriteList("frames", thread.frames, json, [&](const ThreadFrame& frame) {
    json.Key("class").Value(frame.class_name);
    json.Key("method").Value(frame.method);
    json.Key("line").Value(frame.line);
    json.Key("retained_bytes").Value(frame.retained_bytes);
    json.Key("keeps").Value(frame.keeps);
  });
}

void WriteLoaders(const StrayLoaders& loaders, JsonWriter& json) {
  json.Key("type").Value(loaders.type);
  json.Key("loaders").Value(loaders.loaders);
  json.Key("classes").Value(loaders.classes);
  json.Key("first_class").Value(loaders.first_class);
  json.Key("retained_bytes").Value(loaders.retained_bytes);
  json.Key("references").Value(loaders.references);
  json.Key("holder").Value(loaders.holder);
  json.Key("retained_by").Value(loaders.path);
}

}  // namespace

void WriteDumps(const Report& report, JsonWriter& json) {
  const HeapDumps& dumps = *report.dumps;
  json.BreakLine();
  json.Key("not_judged")
      .Value(report.judged ? std::nullopt : std::optional(report.not_judged.front()));
  json.Key("reachable_bytes").Value(dumps.reachable_bytes);
  json.Key("soft_bytes").Value(dumps.soft_bytes);
  json.Key("thread_count").Value(dumps.thread_count);
  WriteList("dumps", dumps.files, json, [&](const DumpFile& file) {
    json.Key("file").Value(file.path);
    json.Key("time_ms").Value(file.time_ms);
    json.Key("truncated").Value(file.cut_short);
    json.Key("objects").Value(file.objects);
    json.Key("bytes").Value(file.bytes);
  });
  WriteList("class_loaders", dumps.stray_loaders, json,
            [&](const StrayLoaders& loaders) { WriteLoaders(loaders, json); });
  WriteList("threads", dumps.threads, json,
            [&](const DumpedThread& thread) { WriteThread(thread, json); });
}

std::string DumpCsv(const Report& report) {
  std::string csv = "kind,name,type,bytes,count,place,retained_by\n";
  for (const Leak& leak : report.leaks) {
    AppendRow({"leak", leak.holder, leak.type, RetainedBytes(leak), leak.entries,
               leak.place ? PlaceName(*leak.place) : "", leak.path},
              csv);
  }
  for (const Holder& holder : report.holders) {
    const std::vector<AddingLine> lines = AddedAt(holder);
    AppendRow({"holder", holder.holder, holder.structure.type, holder.retained_bytes,
               holder.entries, lines.empty() ? "" : PlaceName(lines.front().place), holder.path},
              csv);
  }
  for (const StrayLoaders& each : report.dumps->stray_loaders)
    AppendRow(
        {"class_loader", each.holder, each.type, each.retained_bytes, each.loaders, "", each.path},
        csv);
  for (const DumpedThread& thread : report.dumps->threads) {
    CsvRow row{"thread", thread.name.value_or(""), thread.type, thread.retained_bytes};
    if (!thread.frames.empty()) {
      const ThreadFrame& top = thread.frames.front();
      row.place = FrameName({top.class_name, top.method, top.line});
    }
    AppendRow(row, csv);
  }
  for (const ClassCount& each : report.classes)
    AppendRow({"class", each.name, each.name, each.bytes, each.objects}, csv);
  return csv;
}

}  // namespace weft
