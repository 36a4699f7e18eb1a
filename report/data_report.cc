#include "report/data_report.h"

#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/metadata/escaping.h"
#include "report/capture_schema.h"
#include "report/json_writer.h"

namespace weft {
namespace {

constexpr std::string_view kFormat = "weft-report";
constexpr int kVersion = 1;

using Text = std::optional<std::string_view>;

std::optional<int64_t> If(bool known, int64_t figure) {
  return known ? std::optional(figure) : std::nullopt;
}

Text NonEmpty(std::string_view text) { return text.empty() ? Text() : text; }

// Each of these calls `column(name, value)`, for the same names whatever the entry.

void FigureColumns(const Entry& entry, auto&& column) {
  const Row& row = entry.row;
  column("allocated", row.allocated);
  column("allocated_bytes", row.allocated_bytes);
  column("freed", If(entry.followed, row.freed));
  column("live", If(entry.followed, row.live));
  column("live_bytes", If(entry.followed, row.live_bytes));
  column("injected", row.injected);
  column("injected_bytes", row.injected_bytes);
  column("estimated", row.estimated);
  column("allocated_error", row.allocated_error);
  column("allocated_bytes_error", row.allocated_bytes_error);
  column("live_error", If(entry.followed, row.live_error));
  column("live_bytes_error", If(entry.followed, row.live_bytes_error));
}

void Columns(const Entry& entry, auto&& column) {
  const Row& row = entry.row;
  column("class", Text(row.class_name));
  column("method", Text(row.method));
  column("descriptor", NonEmpty(row.descriptor));
  column("bci", row.bci);
  column("line", row.line);
  column("kind", Text(Name(row.kind)));
  column("type", Text(row.type));
  FigureColumns(entry, column);
  column("escape", entry.site ? Name(entry.site->escape) : Text());
  column("stored_in", entry.site ? NonEmpty(entry.site->stored_in) : Text());
  column("file", entry.source ? Text(entry.source->file) : Text());
  column("column", If(entry.source.has_value(), entry.source ? entry.source->column : 0));
  column("source", entry.source ? Text(entry.source->text) : Text());
}

auto MemberWriter(JsonWriter& json) {
  return [&json](std::string_view name, const auto& value) { json.Key(name).Value(value); };
}

// Writes an array of objects, one to a line, whose members come from `members(element)`.
void WriteList(std::string_view key, const auto& elements, JsonWriter& json, auto&& members) {
  json.BreakLine();
  json.Key(key).Open('[');
  for (const auto& element : elements) {
    json.BreakLine();
    json.Open('{');
    members(element);
    json.Close('}');
  }
  json.Close(']');
}

void WriteJvm(const Capture& jvm, JsonWriter& json) {
  const auto member = MemberWriter(json);
  member("pid", jvm.pid);
  member("start_time_ms", jvm.start_time_ms);
  member("uptime_ms", jvm.uptime_ms);
  member("main", jvm.main);
  member("jvm", jvm.jvm);
  member("collector", jvm.collector);
  member("collections",
         jvm.generations.empty() ? std::nullopt : std::optional(jvm.generations.back().last));
  member("track", Name(jvm.track));
  member("indirect", Name(jvm.indirect));
  member("reason", jvm.reason);
  member("collected", jvm.collected);
  member("classes_woven", jvm.classes_woven);
  member("sites_woven", jvm.sites_woven);
}

void WriteEntry(const Entry& entry, JsonWriter& json) {
  const auto member = MemberWriter(json);
  Columns(entry, member);
  json.Key("generations").Open('[');
  for (const auto& [span, counts] : entry.generations) {
    json.Open('{');
    member("generation", span.first);
    if (span.second != span.first) member("last_generation", span.second);
    member("allocated", counts.allocated);
    member("freed", If(entry.followed, counts.freed));
    member("survivors", If(entry.followed, counts.survivors));
    json.Close('}');
  }
  json.Close(']');
}

template <typename T>
void AppendCell(const T& value, std::string& csv) {
  if constexpr (std::is_same_v<T, bool>) {
    csv += value ? "true" : "false";
  } else if constexpr (std::is_integral_v<T>) {
    absl::StrAppend(&csv, value);
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    AppendCsvField(value, csv);
  } else if (value) {
    AppendCell(*value, csv);
  }
}

}  // namespace

std::string JsonReport(const Report& report) {
  JsonWriter json;
  const auto member = MemberWriter(json);
  const auto fields = [&](const auto& record) { capture_schema::Fields(record, member); };
  json.Open('{');
  member("format", kFormat);
  member("version", kVersion);
  WriteList("jvms", report.jvms, json, [&](const Capture& jvm) { WriteJvm(jvm, json); });
  json.BreakLine();
  json.Key("total").Open('{');
  FigureColumns(report.total, member);
  json.Close('}');
  WriteList("sites", report.entries, json, [&](const Entry& entry) { WriteEntry(entry, json); });
  WriteList("injections", report.injections, json, fields);
  WriteList("skipped", report.skipped, json, fields);
  json.BreakLine();
  member("notes", report.notes);
  json.Close('}');
  return std::move(json).Finish();
}

std::string CsvReport(const Report& report) {
  std::string csv;
  Columns(Entry(), [&](std::string_view name, const auto&) { absl::StrAppend(&csv, name, ","); });
  csv.back() = '\n';
  for (const Entry& entry : report.entries) {
    Columns(entry, [&](std::string_view, const auto& value) {
      AppendCell(value, csv);
      csv += ',';
    });
    csv.back() = '\n';
  }
  return csv;
}

}  // namespace weft
