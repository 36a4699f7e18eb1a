#ifndef WEFT_BASE_FILES_OUTPUT_H_
#define WEFT_BASE_FILES_OUTPUT_H_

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

// Fails if `WriteOutput` could not even begin. Makes and changes no file.
absl::Status CheckWritable(const std::string& path);

// Sends what `write` writes to the file or to `out`, and fails unless all of it arrives.
// `out` gets the text as it is written.
// A file is replaced whole or not at all and keeps its permissions; a new one is its owner's alone.
// Links are followed. A device, a pipe or an open descriptor such as /dev/stdout is written to.
absl::Status WriteOutput(const std::string& path, std::ostream& out,
                         absl::FunctionRef<void(std::ostream&)> write);

// Fails unless all that was written to `out`, which is stdout, has arrived.
absl::Status FlushStdout(std::ostream& out);

// For `main`: a write past `ulimit -f` then fails, and does not end the process. Child processes
// still inherit what this one was given.
void SurviveFileSizeLimit();

}  // namespace weft

#endif  // WEFT_BASE_FILES_OUTPUT_H_
