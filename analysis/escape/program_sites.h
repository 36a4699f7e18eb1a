#ifndef WEFT_ANALYSIS_ESCAPE_PROGRAM_SITES_H_
#define WEFT_ANALYSIS_ESCAPE_PROGRAM_SITES_H_

#include <vector>

#include "analysis/escape/escape.h"
#include "analysis/site.h"
#include "classfile/class_file.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft {

// Lists the sites of `file`, one of the classes of `escapes`, with how far their objects travel.
// A method whose code is damaged is added to `skipped`. Many threads may share `escapes`.
ClassSites DescribeClass(const classfile::ClassFile& file, const WrapperTable& wrappers,
                         const EscapeAnalysis& escapes, std::vector<Skipped>& skipped);

}  // namespace weft

#endif  // WEFT_ANALYSIS_ESCAPE_PROGRAM_SITES_H_
