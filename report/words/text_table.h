#ifndef WEFT_REPORT_WORDS_TEXT_TABLE_H_
#define WEFT_REPORT_WORDS_TEXT_TABLE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Layout for a terminal. Each function makes the text that it is given printable.
namespace weft {

inline constexpr size_t kPageWidth = 110;

// The first `figures` columns align right, and the others left. The last cell of a line may run
// over the columns after it, and a very long cell shifts the rest of its own line only.
std::string Tabulate(const std::vector<std::vector<std::string>>& lines, size_t figures);

// `text` broken at spaces to fit the page. Lines after the first are indented further.
std::string Paragraph(std::string_view text);

// The limit for the lists that matter less, unless all rows are wanted.
inline size_t Fewer(size_t limit) { return limit == SIZE_MAX ? limit : std::min<size_t>(limit, 5); }

// The line that ends a list of `count` items which stopped at `limit`; empty if it is whole.
std::string LeftOut(size_t count, size_t limit);

// Up to `limit` lines under a title, indented as part of a numbered item. Empty without lines.
std::string TitledLines(std::string_view title, const std::vector<std::string>& lines,
                        size_t limit);

// At most `width` characters of `text`, ending in `...` if there were more.
std::string Shortened(std::string_view text, size_t width);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_TEXT_TABLE_H_
