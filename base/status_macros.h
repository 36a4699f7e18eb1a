#ifndef WEFT_BASE_STATUS_MACROS_H_
#define WEFT_BASE_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

// Returns the `absl::Status` from the enclosing function, unless it is OK.
#define WEFT_RETURN_IF_ERROR(expression)                              \
  do {                                                                \
    if (absl::Status weft_status = (expression); !weft_status.ok()) { \
      return weft_status;                                             \
    }                                                                 \
  } while (false)

// Assigns the value of an `absl::StatusOr` to `target`, which may declare, or returns its error.
#define WEFT_ASSIGN_OR_RETURN(target, expression) \
  WEFT_ASSIGN_OR_RETURN_AS(WEFT_PASTE(weft_result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define WEFT_ASSIGN_OR_RETURN_AS(result, target, expression) \
  auto result = (expression);                                \
  if (!result.ok()) return std::move(result).status();       \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define WEFT_PASTE(a, b) WEFT_PASTE_EXPANDED(a, b)
#define WEFT_PASTE_EXPANDED(a, b) a##b

#endif  // WEFT_BASE_STATUS_MACROS_H_
