#ifndef WEFT_ANALYSIS_BOUNDS_METHOD_SUMMARY_H_
#define WEFT_ANALYSIS_BOUNDS_METHOD_SUMMARY_H_

#include "analysis/bounds/class_summaries.h"
#include "analysis/bounds/summary.h"
#include "classfile/class_file.h"
#include "classfile/code.h"

namespace weft::bounds {

// Follows terms through one method. The summary is empty if the solver gives up.
Summary Summarise(const classfile::Member& method, const classfile::Code& code,
                  ClassSummaries& summaries);

}  // namespace weft::bounds

#endif  // WEFT_ANALYSIS_BOUNDS_METHOD_SUMMARY_H_
