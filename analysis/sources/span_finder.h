#ifndef WEFT_ANALYSIS_SOURCES_SPAN_FINDER_H_
#define WEFT_ANALYSIS_SOURCES_SPAN_FINDER_H_

#include <cstddef>

#include "analysis/site.h"
#include "analysis/sources/javac.h"
#include "analysis/sources/source_file.h"

namespace weft {

// Where `expression` stands, for a site on `line`. The column is always on that line: if the
// expression starts on another, it is where the line's code starts.
SourceSpan SpanOf(const SourceFile& file, const Expression& expression, int line);

// Gives each site of `owner` that has a line the expression of `scanned` that it was compiled from,
// or else its whole line. Returns how many got an expression.
size_t FindSpans(const ScannedFile& scanned, ClassSites& owner);

}  // namespace weft

#endif  // WEFT_ANALYSIS_SOURCES_SPAN_FINDER_H_
