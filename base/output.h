#ifndef WEFT_BASE_OUTPUT_H_
#define WEFT_BASE_OUTPUT_H_

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"

// What `--format` and `-o` mean, for every command. An empty `path` stands for stdout.
namespace weft {

// The position in `names` of `format`, or else of the extension of `path`. The first name is that
// of plain text, which is the default.
absl::StatusOr<size_t> ChooseFormat(std::string_view format, const std::string& path,
                                    absl::Span<const std::string_view> names);

// Refuses a `path` that is one of `inputs` under any name.
absl::Status CheckNotAnInput(const std::string& path, absl::Span<const std::string> inputs);

// Fails if the file cannot be written. It keeps its contents; a new one is its owner's alone.
absl::Status ReserveOutput(const std::string& path);

// Calls `write` with the file's stream or with `out`, and fails unless all of it was written.
absl::Status WriteOutput(const std::string& path, std::ostream& out,
                         absl::FunctionRef<void(std::ostream&)> write);

}  // namespace weft

#endif  // WEFT_BASE_OUTPUT_H_
