#ifndef WEFT_ANALYSIS_METADATA_METADATA_JSON_H_
#define WEFT_ANALYSIS_METADATA_METADATA_JSON_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "analysis/site.h"

namespace weft {

inline constexpr std::string_view kMetadataFormat = "weft-sites";
inline constexpr int kMetadataVersion = 1;

// Reads what `weft sites --format json` wrote. Keys may come in any order, and keys that this
// version does not know are ignored. Several classes may share a name: tell them apart by hash.
absl::StatusOr<Metadata> ReadMetadata(const std::string& path);

// The same for a document in memory. Errors name the place, but no file.
absl::StatusOr<Metadata> ParseMetadata(std::string_view json);

}  // namespace weft

#endif  // WEFT_ANALYSIS_METADATA_METADATA_JSON_H_
