#ifndef WEFT_SPECS_RULES_LANGUAGE_SIGNATURES_H_
#define WEFT_SPECS_RULES_LANGUAGE_SIGNATURES_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "specs/rules/call_pattern.h"
#include "specs/rules/language/tokens.h"

// Classes, types and calls as a spec writes them.
namespace weft::guards {

// `a/B$C` for `a.B.C` and `a.B$C`: the first name with a capital is the outermost class. Where that
// is wrong, `a/B/C` says which names are packages.
absl::StatusOr<std::string> ParseClassName(std::string_view text);
// The same, but a name without a package is in `java.lang`.
absl::StatusOr<std::string> ParseLangClassName(std::string_view text);
// `B$C` for `a/B$C`, written `B.C`.
std::string SimpleName(std::string_view class_name);

// A type without its type arguments, and with `[]` for `...`.
std::string ReadType(TokenReader& in);

// Reads `put(String key, _)`, `new(int size, ..)` or `write*`. Leaves `types` empty.
absl::StatusOr<CallPattern> ParseCallPattern(std::string_view text);

// For messages: `connect(String)`, `new Channel(_, ..)`.
std::string DescribeCall(const CallPattern& call);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_LANGUAGE_SIGNATURES_H_
