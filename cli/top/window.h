#ifndef WEFT_CLI_TOP_WINDOW_H_
#define WEFT_CLI_TOP_WINDOW_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/words/text_table.h"

// Fitting anyone's text into a terminal's window.
namespace weft {

struct Window {
  size_t columns = kPageWidth;
  size_t rows = SIZE_MAX;
};

// `text` made printable, in lines of at most `columns`. It breaks at a space, or else after a dot
// of a long name, or else anywhere. Lines after the first start with `indent` spaces, if there is
// room.
std::vector<std::string> Wrapped(std::string_view text, size_t columns, size_t indent);

}  // namespace weft

#endif  // WEFT_CLI_TOP_WINDOW_H_
