#include "report/diff/diff_report.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "base/json_writer.h"
#include "report/words/figures.h"
#include "report/words/text_table.h"

namespace weft {
namespace {

std::string LiveBytes(const Row* row) {
  if (row == nullptr) return "none";
  if (!IsWorthShowing(row->live_bytes, row->live_bytes_error))
    return absl::StrCat("≤", ByteSize(row->live_bytes + row->live_bytes_error));
  return absl::StrCat(row->live_bytes_error > 0 ? "~" : "", ByteSize(row->live_bytes));
}

std::vector<std::string> CellsOf(const Rise& growth) {
  const auto& [before, after, guessed] = growth.rows;
  std::string site = PlaceName({after->class_name, after->method, after->line});
  if (before != nullptr && before->line && before->line != after->line) {
    absl::StrAppend(&site, " (was ", *before->line, ")");
  }
  if (guessed) site += " ?";
  std::string grew = absl::StrCat("+", ByteSize(growth.bytes));
  if (growth.bytes_error > 0) absl::StrAppend(&grew, " ±", ByteSize(growth.bytes_error));
  return {grew, LiveBytes(before), LiveBytes(after), site, after->type};
}

void WriteSide(const Row* row, JsonWriter& json) {
  if (row == nullptr) return json.Null();
  json.Open('{');
  json.Key("method").Value(row->method);
  json.Key("line").Value(row->line);
  json.Key("allocated").Value(row->allocated);
  json.Key("live").Value(row->live);
  json.Key("live_bytes").Value(row->live_bytes);
  json.Key("estimated").Value(row->estimated);
  json.Close('}');
}

}  // namespace

std::string TextDiff(const Diff& diff, size_t limit) {
  std::string text = "No site left more behind in the second run.\n";
  if (!diff.grown.empty()) {
    const size_t shown = std::min(limit, diff.grown.size());
    std::vector<std::vector<std::string>> lines = {{"GREW BY", "BEFORE", "AFTER", "SITE", "TYPE"}};
    bool guessed = false;
    for (size_t i = 0; i < shown; ++i) {
      lines.push_back(CellsOf(diff.grown[i]));
      guessed |= diff.grown[i].rows.guessed;
    }
    text = absl::StrCat(Counted(std::ssize(diff.grown), "site"),
                        " left more behind in the second run.\n\n", Tabulate(lines, 3));
    if (shown < diff.grown.size()) {
      absl::StrAppend(&text, "... and ", diff.grown.size() - shown, " more; --all shows them.\n");
    }
    if (guessed) text += "? Its method has more like sites in one run, so the match is a guess.\n";
  }
  if (diff.within_error > 0) {
    absl::StrAppend(&text, "Not counted: ", Counted(diff.within_error, "site"),
                    " whose rise is within the sampling error.\n");
  }
  for (const std::string& note : diff.notes) text += Paragraph(note);
  return text;
}

std::string JsonDiff(const Diff& diff) {
  JsonWriter json;
  json.Open('{');
  json.Key("format").Value("weft-diff");
  json.Key("version").Value(1);
  json.Key("sites").Open('[');
  for (const Rise& growth : diff.grown) {
    const Row& row = *growth.rows.after;
    json.BreakLine();
    json.Open('{');
    json.Key("class").Value(row.class_name);
    json.Key("method").Value(row.method);
    json.Key("line").Value(row.line);
    json.Key("kind").Value(Name(row.kind));
    json.Key("type").Value(row.type);
    json.Key("growth_bytes").Value(growth.bytes);
    json.Key("growth_bytes_error").Value(growth.bytes_error);
    json.Key("guessed").Value(growth.rows.guessed);
    WriteSide(growth.rows.before, json.Key("before"));
    WriteSide(&row, json.Key("after"));
    json.Close('}');
  }
  json.Close(']');
  json.BreakLine();
  json.Key("within_error").Value(diff.within_error);
  json.Key("notes").Value(diff.notes);
  json.Close('}');
  return std::move(json).Finish();
}

}  // namespace weft
