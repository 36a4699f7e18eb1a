#include "report/formats/site_table.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "report/words/figures.h"
#include "report/words/injected.h"
#include "report/words/phrases.h"
#include "report/words/text_table.h"

namespace weft {
namespace {

using Cells = std::vector<std::string>;

constexpr size_t kLongestSource = 60;

std::string Place(const Row& row) { return PlaceName({row.class_name, row.method, row.line}); }

std::string ShortType(const Row& row) {
  const std::string type = row.type.substr(row.type.rfind('.') + 1);
  const bool plain = row.kind == SiteKind::kNew || row.kind == SiteKind::kArray;
  return plain ? type : absl::StrCat(type, " (", Name(row.kind), ")");
}

std::string InjectedMark(const Row& row) {
  if (row.injected == 0) return "";
  return row.injected_as ? absl::StrCat(" [injected ", Name(*row.injected_as), "]") : " [injected]";
}

std::string SourceText(const Entry& entry) {
  return entry.source ? Shortened(entry.source->text, kLongestSource) : "";
}

int64_t Ages(const Entry& entry) {
  return std::count_if(entry.generations.begin(), entry.generations.end(),
                       [](const auto& span) { return span.second.survivors > 0; });
}

bool AnyFollowed(std::span<const Entry* const> entries) {
  return std::any_of(entries.begin(), entries.end(), [](auto* entry) { return entry->followed; });
}

bool HasBareBound(const Entry* entry) {
  const Row& row = entry->row;
  return !IsWorthShowing(row.allocated, row.allocated_error) ||
         !IsWorthShowing(row.allocated_bytes, row.allocated_bytes_error) ||
         (entry->followed && (!IsWorthShowing(row.live, row.live_error) ||
                              !IsWorthShowing(row.live_bytes, row.live_bytes_error)));
}

// An entry's line of figures, and the line of their errors beneath it.
struct FigureLines {
  Cells values;
  Cells errors;

  void Add(bool known, std::string (*format)(int64_t), int64_t value, int64_t error) {
    if (known && !IsWorthShowing(value, error)) {
      values.push_back(absl::StrCat("≤", format(value + error)));
      errors.emplace_back();
      return;
    }
    values.push_back(known ? absl::StrCat(error > 0 ? "~" : "", format(value)) : "-");
    errors.push_back(known && error > 0 ? absl::StrCat("±", format(error)) : "");
  }
};

void AddEntry(const Entry& entry, bool with_liveness, std::vector<Cells>& lines) {
  const Row& row = entry.row;
  FigureLines figures;
  if (with_liveness) {
    figures.Add(entry.followed, ByteSize, row.live_bytes, row.live_bytes_error);
    figures.Add(entry.followed, Grouped, row.live, row.live_error);
    figures.Add(entry.followed, Grouped, Ages(entry), 0);
    if (entry.followed && row.live_error > 0) {
      figures.values.back() = Ages(entry) == 0 ? "-" : absl::StrCat("≥", figures.values.back());
    }
  }
  figures.Add(true, Grouped, row.allocated, row.allocated_error);
  figures.Add(true, ByteSize, row.allocated_bytes, row.allocated_bytes_error);
  const size_t columns = figures.values.size();
  figures.values.push_back(Place(row));
  figures.values.push_back(absl::StrCat(ShortType(row), InjectedMark(row)));
  lines.push_back(std::move(figures.values));

  Cells below = std::move(figures.errors);
  for (const std::string& fact : {SourceText(entry), EscapeFact(entry)}) {
    if (fact.empty()) continue;
    below.push_back(absl::StrCat("  ", fact));
    lines.push_back(std::exchange(below, Cells(columns)));
  }
  if (below != Cells(columns)) lines.push_back(std::move(below));
}

}  // namespace

std::string SiteTable(std::span<const Entry* const> entries) {
  const bool with_liveness = AnyFollowed(entries);
  Cells header = {"ALLOCATED", "BYTES", "SITE", "TYPE"};
  if (with_liveness) header.insert(header.begin(), {"LIVE BYTES", "LIVE", "AGES"});
  std::vector<Cells> lines = {header};
  for (const Entry* entry : entries) AddEntry(*entry, with_liveness, lines);
  return Tabulate(lines, header.size() - 2);
}

std::string SiteTableLegend(std::span<const Entry* const> entries) {
  std::string legend;
  if (AnyFollowed(entries)) {
    legend += "AGES: how many generations the live objects were born in. A leak's keeps rising.\n";
  }
  if (std::any_of(entries.begin(), entries.end(), [](auto* each) { return each->row.estimated; })) {
    legend += "~ is an estimate from a sample, within ± of the truth with 99% confidence.\n";
  }
  if (std::ranges::any_of(entries, HasBareBound))
    legend += "≤ is the upper bound, where the sample is too small for an estimate.\n";
  return legend;
}

std::string InjectedTable(std::span<const Entry* const> entries) {
  std::vector<Cells> lines = {{"KEPT BYTES", "KEPT", "SITE", "TYPE"}};
  for (const Entry* entry : entries) {
    const Row& row = entry->row;
    const Resource resource = InjectedAs(row);
    lines.push_back({IsInBytes(resource) ? ByteSize(row.injected_bytes) : "-",
                     Grouped(row.injected), Place(row),
                     row.injected_as
                         ? absl::StrCat(InjectedNoun(resource), ", in place of ", ShortType(row))
                         : ShortType(row)});
  }
  return Tabulate(lines, 2);
}

std::string IdleTable(std::span<const Entry* const> entries) {
  std::vector<Cells> lines;
  for (const Entry* entry : entries) {
    lines.push_back(
        {absl::StrCat("  ", Place(entry->row)), ShortType(entry->row), EscapeFact(*entry)});
    if (entry->source) lines.push_back({absl::StrCat("    ", SourceText(*entry))});
  }
  return Tabulate(lines, 0);
}

}  // namespace weft
