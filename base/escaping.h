#ifndef WEFT_BASE_ESCAPING_H_
#define WEFT_BASE_ESCAPING_H_

#include <string>
#include <string_view>

// Names, paths and source text come from other people's files. These functions keep them plain
// text in each output format. All write valid UTF-8: what is not becomes U+FFFD.
namespace weft {

// Whether every format can take the text as it is, as nearly all names are.
bool IsPlain(std::string_view text);

// Appends `text` as one RFC 4180 field. Text that a spreadsheet would run as a formula gets an
// apostrophe in front, so do not pass negative numbers.
void AppendCsvField(std::string_view text, std::string& out);

// Appends `text` for a terminal: control characters, line ends and the marks that reverse the
// direction of writing are spelt out, as in `\u001b`.
void AppendPrintable(std::string_view text, std::string& out);

std::string CsvField(std::string_view text);
std::string Printable(std::string_view text);

}  // namespace weft

#endif  // WEFT_BASE_ESCAPING_H_
