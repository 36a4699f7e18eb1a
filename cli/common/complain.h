#ifndef WEFT_CLI_COMMON_COMPLAIN_H_
#define WEFT_CLI_COMMON_COMPLAIN_H_

#include <iostream>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_split.h"
#include "base/escaping.h"

namespace weft {

// Prints a message, which may quote other people's files, on stderr.
inline void Tell(std::string_view message) {
  std::cerr << "weft: ";
  for (const std::string_view line : absl::StrSplit(message, '\n')) {
    std::cerr << Printable(line) << '\n';
  }
}

// The same for an error. Does nothing if `status` is OK.
inline void Complain(const absl::Status& status) {
  if (!status.ok()) Tell(status.message());
}

}  // namespace weft

#endif  // WEFT_CLI_COMMON_COMPLAIN_H_
