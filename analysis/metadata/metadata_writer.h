#ifndef WEFT_ANALYSIS_METADATA_METADATA_WRITER_H_
#define WEFT_ANALYSIS_METADATA_METADATA_WRITER_H_

#include <array>
#include <cstdint>
#include <ostream>
#include <string_view>

#include "analysis/site.h"

namespace weft {

enum class MetadataFormat : uint8_t { kText, kJson, kCsv };

inline constexpr std::array<std::string_view, 3> kMetadataFormatNames = {"text", "json", "csv"};

// Renders on all cores and writes as it goes; the caller checks the state of `out`. Only JSON can
// be read back. Classes that share a name must be adjacent and differ in hash.
void WriteMetadata(const Metadata& metadata, MetadataFormat format, std::ostream& out);

}  // namespace weft

#endif  // WEFT_ANALYSIS_METADATA_METADATA_WRITER_H_
