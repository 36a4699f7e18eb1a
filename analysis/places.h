#ifndef WEFT_ANALYSIS_PLACES_H_
#define WEFT_ANALYSIS_PLACES_H_

#include <string>
#include <string_view>

#include "analysis/site_place.h"

// How reports name the lines and files of a program. The text is not escaped.
namespace weft {

// As `[[inject]]` takes it: `a.B:48`, or `a.B#open` where there is no line.
std::string PlaceName(const SitePlace& place);

// A frame of a call stack: `a.B.put:48`.
std::string FrameName(const SitePlace& frame);

// A class's file within a source root, going by its package and its `SourceFile` or, if that is
// empty, its name.
std::string PathInSourceRoot(std::string_view class_name, std::string_view source_file);

}  // namespace weft

#endif  // WEFT_ANALYSIS_PLACES_H_
