#ifndef WEFT_CLI_COMPLAIN_H_
#define WEFT_CLI_COMPLAIN_H_

#include <iostream>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_split.h"
#include "base/escaping.h"

namespace weft {

// Prints an error, which may quote other people's files, on stderr. Does nothing if `status` is OK.
inline void Complain(const absl::Status& status) {
  if (status.ok()) return;
  std::cerr << "weft: ";
  for (const std::string_view line : absl::StrSplit(status.message(), '\n')) {
    std::cerr << Printable(line) << '\n';
  }
}

}  // namespace weft

#endif  // WEFT_CLI_COMPLAIN_H_
