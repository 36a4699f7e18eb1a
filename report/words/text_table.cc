#include "report/words/text_table.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/escaping.h"
#include "report/words/figures.h"

namespace weft {
namespace {

constexpr size_t kWidestColumn = 38;

bool StartsCharacter(char byte) { return (byte & 0xc0) != 0x80; }

size_t Width(std::string_view text) {
  return std::count_if(text.begin(), text.end(), StartsCharacter);
}

}  // namespace

std::string Tabulate(const std::vector<std::vector<std::string>>& lines, size_t figures) {
  std::vector<size_t> widths;
  for (const std::vector<std::string>& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (size_t i = 0; i < cells.size(); ++i) {
      const size_t width = Width(Printable(cells[i]));
      const bool runs_over = i >= figures && i + 1 == cells.size();
      if (!runs_over && width <= kWidestColumn) widths[i] = std::max(widths[i], width);
    }
  }
  std::string table;
  for (const std::vector<std::string>& cells : lines) {
    std::string line;
    for (size_t i = 0; i < cells.size(); ++i) {
      const std::string cell = Printable(cells[i]);
      const std::string padding(widths[i] - std::min(widths[i], Width(cell)), ' ');
      absl::StrAppend(&line, i < figures ? padding + cell : cell + padding, "  ");
    }
    absl::StrAppend(&table, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return table;
}

std::string Paragraph(std::string_view text) {
  const size_t lead = std::min(text.find_first_not_of(' '), text.size());
  const std::string indent(std::max<size_t>(4, lead + 2), ' ');
  const std::string printable = Printable(text);
  std::string paragraph;
  size_t column = 0;
  std::string_view space;
  for (const std::string_view word : absl::StrSplit(printable, ' ')) {
    if (column > indent.size() && column + 1 + Width(word) > kPageWidth) {
      paragraph += '\n';
      column = 0;
      space = indent;
    }
    absl::StrAppend(&paragraph, space, word);
    column += space.size() + Width(word);
    space = " ";
  }
  return paragraph + '\n';
}

std::string LeftOut(size_t count, size_t limit) {
  if (count <= limit) return "";
  return absl::StrCat("... and ", Grouped(static_cast<int64_t>(count - limit)),
                      " more; --all shows them\n");
}

std::string TitledLines(std::string_view title, const std::vector<std::string>& lines,
                        size_t limit) {
  if (lines.empty()) return "";
  std::string text = absl::StrCat("   ", title, ":\n");
  for (size_t i = 0; i < std::min(limit, lines.size()); ++i) text += Paragraph("     " + lines[i]);
  return text + (lines.size() > limit ? "     " : "") + LeftOut(lines.size(), limit);
}

std::string Shortened(std::string_view text, size_t width) {
  constexpr std::string_view kEllipsis = "...";
  std::string printable = Printable(text);
  if (Width(printable) <= width) return printable;
  size_t end = 0;
  for (size_t kept = 0; kept + kEllipsis.size() < width; ++kept) {
    do ++end;
    while (!StartsCharacter(printable[end]));
  }
  return absl::StrCat(printable.substr(0, end), kEllipsis);
}

}  // namespace weft
