#include "report/formats/data_report.h"

#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/escaping.h"
#include "base/json_writer.h"
#include "capture/file/capture_schema.h"
#include "report/dumps/dump_data.h"
#include "report/violations/violations_json.h"
#include "report/violations/wording.h"
#include "report/words/holder_facts.h"
#include "report/words/injected.h"
#include "report/words/resources.h"
#include "report/words/verdict.h"

namespace weft {
namespace {

constexpr std::string_view kFormat = "weft-report";
constexpr int kVersion = 1;

using MaybeText = std::optional<std::string_view>;

std::optional<int64_t> If(bool known, int64_t figure) {
  return known ? std::optional(figure) : std::nullopt;
}

MaybeText NonEmpty(std::string_view text) { return text.empty() ? MaybeText() : text; }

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

void Columns(const Entry& entry, std::string_view kind, auto&& column) {
  const Row& row = entry.row;
  column("class", MaybeText(row.class_name));
  column("method", MaybeText(row.method));
  column("descriptor", NonEmpty(row.descriptor));
  column("bci", row.bci);
  column("line", row.line);
  column("kind", MaybeText(kind));
  column("type", MaybeText(row.type));
  FigureColumns(entry, column);
  column("escape", entry.site ? Name(entry.site->escape) : MaybeText());
  column("stored_in", entry.site ? NonEmpty(entry.site->stored_in) : MaybeText());
  column("file", entry.source ? MaybeText(entry.source->file) : MaybeText());
  column("column", If(entry.source.has_value(), entry.source ? entry.source->column : 0));
  column("source", entry.source ? MaybeText(entry.source->text) : MaybeText());
  column("injected_as", row.injected > 0 ? Name(InjectedAs(row)) : MaybeText());
}

// All are null if `violation` is.
void ViolationColumns(const Violation* violation, auto&& column) {
  const bool some = violation != nullptr;
  column("rule", some ? MaybeText(violation->rule) : MaybeText());
  column("message", some ? MaybeText(violation->message) : MaybeText());
  column("found", some ? Name(violation->found) : MaybeText());
  column("certainty", some ? Certainty(*violation) : MaybeText());
  column("count", If(some && Happened(*violation), some ? violation->count : 0));
}

auto MemberWriter(JsonWriter& json) {
  return [&json](std::string_view name, const auto& value) { json.Key(name).Value(value); };
}

// Of the latest census, or of the one walk that version 1 made.
void WriteWalk(const Capture& jvm, JsonWriter& json) {
  const auto member = MemberWriter(json);
  LeakSearch walk = jvm.leak_search.value_or(LeakSearch());
  if (!jvm.heap.snapshots.empty()) {
    walk.objects_walked = jvm.heap.snapshots.back().census.nodes.front().objects;
    walk.pause_ms = jvm.heap.snapshots.back().pause_us / 1000;
  }
  member("objects_walked", walk.objects_walked);
  member("walk_pause_ms", walk.pause_ms);
  member("walk_partial", walk.partial);
  member("censuses", jvm.heap.censuses_taken);
  member("census_route", NonEmpty(jvm.heap.route));
  member("census_total_pause_ms", jvm.heap.total_pause_us / 1000);
  member("census_longest_pause_ms", jvm.heap.longest_pause_us / 1000);
}

void WriteJvm(const Capture& jvm, std::string_view not_judged, JsonWriter& json) {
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
  member("not_judged", NonEmpty(not_judged));
  WriteWalk(jvm, json);
}

void WriteEntry(const Entry& entry, JsonWriter& json) {
  const auto member = MemberWriter(json);
  Columns(entry, Name(entry.row.kind), member);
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

// For a `Leak` or a `LeakSite`.
void WriteGrowth(const auto& growing, JsonWriter& json) {
  const auto member = MemberWriter(json);
  member("live", growing.live);
  member("live_bytes", growing.live_bytes);
  member("live_bytes_error", growing.live_bytes_error);
  member("bytes_per_minute", growing.bytes_per_minute);
}

void WriteLeakSite(const LeakSite& site, JsonWriter& json) {
  const auto member = MemberWriter(json);
  capture_schema::Fields(site.place, member);
  member("kind", Name(site.kind));
  member("type", site.type);
  member("buffer", site.buffer);
  member("retained_by", site.path);
}

void WriteLeak(const Leak& leak, const Report& report, JsonWriter& json) {
  const auto member = MemberWriter(json);
  const auto place = [&](const SitePlace& each) { capture_schema::Fields(each, member); };
  member("class", leak.place ? MaybeText(leak.place->class_name) : MaybeText());
  member("method", leak.place ? MaybeText(leak.place->method) : MaybeText());
  member("line", leak.place ? leak.place->line : std::nullopt);
  member("resource", Name(leak.resource));
  member("kind", leak.sites.empty() ? MaybeText() : Name(leak.sites.front().kind));
  member("type", leak.type);
  member("buffer", leak.buffer);
  member("retained_by", leak.path);
  if (leak.entries) member("entries", leak.entries);
  if (leak.resource != Resource::kHeap) {
    WriteResourceLeak(leak, json);
  } else if (leak.counted) {
    member("retained_bytes", RetainedBytes(leak));
  }
  if (leak.exhausted_in_s) member("exhausted_in_s", leak.exhausted_in_s);
  WriteGrowth(leak, json);
  member("pid", If(!report.dumps, leak.pid));
  member("holder", NonEmpty(leak.holder));
  member("other_holders", leak.other_holders);
  json.Key("put_at");
  if (leak.put_at) {
    json.Open('{');
    place(*leak.put_at);
    json.Close('}');
  } else {
    json.Null();
  }
  WriteList("also_at", leak.also_at, json, place);
  const Entry* entry = EntryOf(leak, report);
  member("stored_in",
         entry != nullptr && entry->site ? NonEmpty(entry->site->stored_in) : MaybeText());
  member("nothing_removes", NothingRemoves(leak));
  WriteList("holder_uses", leak.holder_uses, json, [&](const FieldUse& use) {
    member("use", Name(use.kind));
    place({use.class_name, use.method, use.line});
  });
  WriteList("findings", FindingsOn(leak, report), json, [&](const Violation* finding) {
    member("rule", finding->rule);
    member("message", finding->message);
  });
  WriteList("stacks", leak.stacks, json, [&](const CallStack& stack) {
    member("seen", stack.seen);
    WriteList("frames", stack.frames, json, place);
  });
  WriteList("sites", leak.sites, json, [&](const LeakSite& site) {
    WriteLeakSite(site, json);
    WriteGrowth(site, json);
  });
}

void WriteStructure(const Structure& structure, JsonWriter& json) {
  const auto member = MemberWriter(json);
  member("type", structure.type);
  if (structure.retained_bytes) {
    member("shared_bytes", structure.shared_bytes);
    member("shared_with", NonEmpty(structure.shared_with));
  }
  std::vector<Held> nearest = structure.held;
  std::erase_if(nearest, [](const Held& held) { return held.depth > 1; });
  WriteList("holds", nearest, json, [&](const Held& held) {
    member("field", NonEmpty(held.step));
    member("type", held.type);
    member("objects", held.objects);
    member("bytes", held.bytes);
  });
}

void WriteHolder(const Holder& holder, JsonWriter& json) {
  const auto member = MemberWriter(json);
  member("holder", holder.holder);
  member("retained_by", holder.path);
  member("retained_bytes", holder.retained_bytes);
  if (holder.entries) member("entries", holder.entries);
  WriteStructure(holder.structure, json);
  member("pid", If(holder.pid != 0, holder.pid));
  WriteList("added_at", AddedAt(holder), json, [&](const AddingLine& line) {
    capture_schema::Fields(line.place, member);
    member("evidence", Name(line.evidence));
  });
  std::vector<SitePlace> removals;
  for (const FieldUse& use : holder.uses) {
    if (use.kind == FieldUseKind::kRemove)
      removals.push_back({use.class_name, use.method, use.line});
  }
  WriteList("removed_at", removals, json,
            [&](const SitePlace& place) { capture_schema::Fields(place, member); });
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
  member("judged", report.judged);
  WriteList("leaks", report.leaks, json, [&](const Leak& leak) { WriteLeak(leak, report, json); });
  WriteList("growing", report.excused, json, [&](const Excused& excused) {
    member("holder", excused.holder);
    member("retained_bytes", excused.retained_bytes);
    member("reason", excused.reason);
    member("resource", Name(excused.taken ? excused.taken->resource : Resource::kHeap));
    if (excused.taken) WriteTaken(*excused.taken, json);
  });
  WriteList("accounts", report.accounts, json,
            [&](const MemoryAccount& account) { WriteAccount(account, json); });
  WriteList("holders", report.holders, json,
            [&](const Holder& holder) { WriteHolder(holder, json); });
  WriteList("classes", report.classes, json, fields);
  if (report.dumps) WriteDumps(report, json);
  WriteViolations(report.findings, json);
  json.BreakLine();
  json.Key("guards").Open('{');
  member("woven", report.guards_woven);
  member("removed", report.guards_removed);
  WriteRules(report.findings, json);
  json.Close('}');
  WriteList("jvms", report.jvms, json, [&](const Capture& jvm) {
    WriteJvm(jvm, report.not_judged[&jvm - report.jvms.data()], json);
  });
  json.BreakLine();
  if (report.dumps) {
    json.Key("total").Null();
  } else {
    json.Key("total").Open('{');
    FigureColumns(report.total, member);
    json.Close('}');
  }
  WriteList("sites", report.entries, json, [&](const Entry& entry) { WriteEntry(entry, json); });
  WriteList("injections", report.injections, json, fields);
  WriteList("skipped", report.skipped, json, fields);
  json.BreakLine();
  member("notes", report.notes);
  json.Close('}');
  return std::move(json).Finish();
}

std::string CsvReport(const Report& report) {
  if (report.dumps) return DumpCsv(report);
  std::string csv;
  const auto title = [&](std::string_view name, const auto&) { absl::StrAppend(&csv, name, ","); };
  const auto cell = [&](std::string_view, const auto& value) {
    AppendCell(value, csv);
    csv += ',';
  };
  const auto line = [&](const Entry& entry, const Violation* violation, auto&& column) {
    Columns(entry, violation == nullptr ? Name(entry.row.kind) : "violation", column);
    if (HasGuards(report)) ViolationColumns(violation, column);
    csv.back() = '\n';
  };
  line(Entry(), nullptr, title);
  for (const Entry& entry : report.entries) line(entry, nullptr, cell);
  for (const Violation& violation : report.findings.violations) {
    const SitePlace& place = violation.place;
    line({.row = {.class_name = place.class_name, .method = place.method, .line = place.line},
          .followed = report.total.followed},
         &violation, cell);
  }
  return csv;
}

}  // namespace weft
