#include "analysis/metadata/json_records.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/metadata/listing.h"
#include "analysis/metadata/metadata_json.h"
#include "base/json_writer.h"

namespace weft {
namespace {

// One object on a line of its own, which ends when this does.
class RecordWriter {
 public:
  explicit RecordWriter(JsonWriter& json) : json_(json) {
    json_.BreakLine();
    json_.Open('{');
  }
  RecordWriter(const RecordWriter&) = delete;
  ~RecordWriter() { json_.Close('}'); }

  RecordWriter& Add(std::string_view key, const auto& value) {
    json_.Key(key).Value(value);
    return *this;
  }
  RecordWriter& AddIfKnown(std::string_view key, std::string_view text) {
    return text.empty() ? *this : Add(key, text);
  }
  RecordWriter& Add(const SitePlace& place) {
    return Add("class", place.class_name).Add("method", place.method).Add("line", place.line);
  }

 private:
  JsonWriter& json_;
};

enum class IfEmpty : uint8_t { kWrite, kLeaveOut };

// Writes the member `name`: a list of the records that `add` makes of each element and its index.
void WriteRecords(std::string_view name, IfEmpty if_empty, const auto& elements, std::ostream& out,
                  const auto& add) {
  const std::string head = absl::StrCat(",\n", JsonString(name), ":[");
  bool empty = true;
  RenderInBatches(
      elements.size(),
      [&](size_t first, size_t end) {
        JsonWriter json;
        json.Open('[');
        for (size_t i = first; i < end; ++i) add(elements[i], i, json);
        return std::move(json).Finish();
      },
      [&](std::string_view list) {
        const std::string_view records = list.substr(1, list.size() - 2);
        if (!records.empty()) out << (std::exchange(empty, false) ? head : ",") << records;
      });
  if (empty && if_empty == IfEmpty::kWrite) out << head;
  if (!empty || if_empty == IfEmpty::kWrite) out << ']';
}

void AddSite(const Site& site, RecordWriter& record) {
  record.Add("method", site.method).Add("descriptor", site.descriptor).Add("bci", site.bci);
  record.Add("line", site.line).Add("kind", Name(site.kind)).Add("type", site.type);
  record.Add("escape", Name(site.escape)).AddIfKnown("stored_in", site.stored_in);
  if (site.source)
    record.Add("file", site.source->file)
        .Add("column", site.source->column)
        .Add("source", site.source->text);
}

void WriteClasses(const Metadata& metadata, std::ostream& out) {
  const std::vector<ClassSites>& classes = metadata.classes;
  WriteRecords("sites", IfEmpty::kWrite, classes, out,
               [&](const ClassSites& owner, size_t i, JsonWriter& json) {
                 const std::string hash = SharesName(classes, i) ? owner.hash : "";
                 for (const Site& site : owner.sites)
                   AddSite(site,
                           RecordWriter(json).Add("class", owner.name).AddIfKnown("hash", hash));
               });
  WriteRecords("classes", IfEmpty::kWrite, classes, out,
               [](const ClassSites& owner, size_t, JsonWriter& json) {
                 RecordWriter(json)
                     .Add("name", owner.name)
                     .AddIfKnown("hash", owner.hash)
                     .AddIfKnown("source_file", owner.source_file);
               });
  WriteRecords("skipped", IfEmpty::kWrite, metadata.skipped, out,
               [](const Skipped& part, size_t, JsonWriter& json) {
                 RecordWriter(json)
                     .Add("class", part.class_name)
                     .AddIfKnown("method", part.method)
                     .Add("reason", part.reason);
               });
}

// Whether two calls differ only in their lines, and so make one record.
bool ShareRecord(const FieldCall& a, const FieldCall& b) {
  return a.place.line && b.place.line && a.kind == b.kind && a.place.method == b.place.method &&
         a.place.class_name == b.place.class_name && a.field == b.field && a.receiver == b.receiver;
}

void WriteFields(const Metadata& metadata, std::ostream& out) {
  WriteRecords("field_uses", IfEmpty::kLeaveOut, metadata.field_uses, out,
               [](const FieldUse& use, size_t, JsonWriter& json) {
                 RecordWriter(json)
                     .Add("field", use.field)
                     .Add("use", Name(use.kind))
                     .Add("class", use.class_name)
                     .Add("method", use.method)
                     .Add("line", use.line);
               });
  const std::vector<FieldCall>& calls = metadata.field_calls;
  WriteRecords("field_calls", IfEmpty::kLeaveOut, calls, out,
               [&](const FieldCall& call, size_t first, JsonWriter& json) {
                 if (first > 0 && ShareRecord(calls[first - 1], call)) return;
                 std::vector<int> lines;
                 for (size_t i = first; i < calls.size() && ShareRecord(call, calls[i]); ++i)
                   lines.push_back(*calls[i].place.line);
                 RecordWriter(json)
                     .Add("field", call.field)
                     .Add("call", Name(call.kind))
                     .Add("class", call.place.class_name)
                     .Add("method", call.place.method)
                     .AddIfKnown("receiver", call.receiver)
                     .AddIfKnown("lines", absl::StrJoin(lines, " "));
               });
  WriteRecords("bounds", IfEmpty::kLeaveOut, metadata.bounds, out,
               [](const Bound& bound, size_t, JsonWriter& json) {
                 RecordWriter record(json);
                 record.Add("kind", Name(bound.kind))
                     .Add("class", bound.owner)
                     .AddIfKnown("field", bound.field)
                     .AddIfKnown("method", bound.method);
                 if (bound.limit) record.Add("limit", *bound.limit);
                 record.AddIfKnown("limit_field", bound.limit_field).Add("origin", bound.origin);
               });
}

void WriteRulesAndFindings(const Metadata& metadata, std::ostream& out) {
  WriteRecords("proofs", IfEmpty::kLeaveOut, metadata.classes, out,
               [](const ClassSites& owner, size_t, JsonWriter& json) {
                 for (const Proof& proof : owner.proofs) {
                   RecordWriter(json)
                       .Add("class", owner.name)
                       .Add("hash", owner.hash)
                       .Add("method", proof.method)
                       .Add("descriptor", proof.descriptor)
                       .Add("rule", proof.rule)
                       .Add("bcis", absl::StrJoin(proof.bcis, " "));
                 }
               });
  WriteRecords(
      "spec_classes", IfEmpty::kLeaveOut, metadata.spec_classes, out,
      [](const SpecClass& spec, size_t, JsonWriter& json) {
        RecordWriter(json).Add("name", spec.name).Add("bytes", absl::Base64Escape(spec.bytes));
      });
  WriteRecords("rules", IfEmpty::kLeaveOut, metadata.rules, out,
               [](const RuleSummary& rule, size_t, JsonWriter& json) {
                 RecordWriter(json)
                     .Add("name", rule.name)
                     .AddIfKnown("origin", rule.origin)
                     .AddIfKnown("reason", rule.reason)
                     .AddIfKnown("fix", rule.fix);
               });
  WriteRecords("findings", IfEmpty::kLeaveOut, metadata.findings, out,
               [](const Violation& finding, size_t, JsonWriter& json) {
                 RecordWriter(json)
                     .Add("rule", finding.rule)
                     .Add(finding.place)
                     .Add("message", finding.message)
                     .Add("certainty", finding.certain ? "certain" : "possible");
               });
  WriteRecords("steps", IfEmpty::kLeaveOut, metadata.findings, out,
               [](const Violation& finding, size_t i, JsonWriter& json) {
                 for (const ViolationStep& step : finding.path)
                   RecordWriter(json)
                       .Add("finding", static_cast<int64_t>(i))
                       .Add(step.place)
                       .Add("text", step.text);
               });
}

}  // namespace

// The outermost object is written in pieces, since its lists are rendered in parallel.
void WriteMetadataJson(const Metadata& metadata, std::ostream& out) {
  out << R"({"format":)" << JsonString(kMetadataFormat) << R"(,"version":)" << kMetadataVersion;
  WriteClasses(metadata, out);
  WriteFields(metadata, out);
  WriteRulesAndFindings(metadata, out);
  out << "}\n";
}

}  // namespace weft
