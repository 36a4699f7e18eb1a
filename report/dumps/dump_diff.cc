#include "report/dumps/dump_diff.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/json_writer.h"
#include "report/words/figures.h"
#include "report/words/text_table.h"

namespace weft {
namespace {

std::vector<std::string> GrowthCells(int64_t before, int64_t after, std::string counts,
                                     std::string name) {
  return {"+" + ByteSize(after - before), ByteSize(before), ByteSize(after), std::move(counts),
          std::move(name)};
}

std::string FromTo(int64_t before, int64_t after) {
  return absl::StrCat(Grouped(before), " to ", Grouped(after));
}

std::string GrowthTable(const char* counted, const char* named, const auto& rows, size_t limit,
                        auto&& cells) {
  if (rows.empty()) return "";
  std::vector<std::vector<std::string>> lines = {{"GREW BY", "BEFORE", "AFTER", counted, named}};
  for (size_t i = 0; i < std::min(limit, rows.size()); ++i) lines.push_back(cells(rows[i]));
  return absl::StrCat("\n", Tabulate(lines, 4), LeftOut(rows.size(), limit));
}

void WriteSides(int64_t before, int64_t after, const char* counted,
                std::optional<int64_t> count_before, std::optional<int64_t> count_after,
                JsonWriter& json) {
  json.Key("growth_bytes").Value(after - before);
  for (const auto& [side, bytes, count] :
       {std::tuple("before", before, count_before), std::tuple("after", after, count_after)}) {
    json.Key(side).Open('{');
    json.Key("bytes").Value(bytes);
    json.Key(counted).Value(count);
    json.Close('}');
  }
}

}  // namespace

DumpDiff::DumpDiff(const DumpFile& before, const DumpFile& after,
                   std::vector<verdict::Grown> structures, std::vector<std::string> notes)
    : bytes_before_(before.bytes),
      bytes_after_(after.bytes),
      structures_(std::move(structures)),
      notes_(std::move(notes)) {
  std::map<std::string_view, ClassCount> earlier;
  for (const ClassCount& count : before.classes) earlier[count.name] = count;
  for (const ClassCount& count : after.classes) {
    if (count.bytes > earlier[count.name].bytes) classes_.push_back({earlier[count.name], count});
  }
  std::ranges::stable_sort(classes_, std::greater(), [](const GrownClass& each) {
    return each.after.bytes - each.before.bytes;
  });
}

std::string DumpDiff::Text(size_t limit) const {
  std::string text = absl::StrCat(
      "The first dump has ", ByteSize(bytes_before_), " and the second ", ByteSize(bytes_after_),
      ".", structures_.empty() && classes_.empty() ? " Nothing grew.\n" : "\n");
  text += GrowthTable("ENTRIES", "HOLDER", structures_, limit, [](const verdict::Grown& each) {
    return GrowthCells(
        each.bytes_before, each.bytes_after,
        each.entries_after ? FromTo(each.entries_before.value_or(0), *each.entries_after) : "",
        each.holder);
  });
  text += GrowthTable("OBJECTS", "CLASS", classes_, limit, [](const GrownClass& each) {
    return GrowthCells(each.before.bytes, each.after.bytes,
                       FromTo(each.before.objects, each.after.objects), each.after.name);
  });
  for (const std::string& note : notes_) text += Paragraph("Note: " + note);
  return text;
}

std::string DumpDiff::Json() const {
  JsonWriter json;
  json.Open('{');
  json.Key("format").Value("weft-diff");
  json.Key("version").Value(1);
  json.Key("sites").Value(std::vector<std::string>());
  json.Key("within_error").Value(0);
  WriteList("holders", structures_, json, [&](const verdict::Grown& each) {
    json.Key("holder").Value(each.holder);
    json.Key("retained_by").Value(each.path);
    WriteSides(each.bytes_before, each.bytes_after, "entries", each.entries_before,
               each.entries_after, json);
  });
  WriteList("classes", classes_, json, [&](const GrownClass& each) {
    json.Key("name").Value(each.after.name);
    WriteSides(each.before.bytes, each.after.bytes, "objects", each.before.objects,
               each.after.objects, json);
  });
  json.BreakLine();
  json.Key("notes").Value(notes_);
  json.Close('}');
  return std::move(json).Finish();
}

}  // namespace weft
