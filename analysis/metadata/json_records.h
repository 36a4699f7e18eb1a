#ifndef WEFT_ANALYSIS_METADATA_JSON_RECORDS_H_
#define WEFT_ANALYSIS_METADATA_JSON_RECORDS_H_

#include <ostream>

#include "analysis/site.h"

namespace weft {

// Lists of flat records, one record to a line. docs/formats.md describes them.
void WriteMetadataJson(const Metadata& metadata, std::ostream& out);

}  // namespace weft

#endif  // WEFT_ANALYSIS_METADATA_JSON_RECORDS_H_
