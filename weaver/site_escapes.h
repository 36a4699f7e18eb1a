#ifndef WEFT_WEAVER_SITE_ESCAPES_H_
#define WEFT_WEAVER_SITE_ESCAPES_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "analysis/site.h"
#include "classfile/class_file.h"
#include "specs/models/models.h"
#include "specs/wrappers/wrapper_table.h"
#include "weaver/classes/woven_class.h"

namespace weft {

// The ids of a woven class's sites, each with what that class alone shows of its objects. `file`
// and `wrappers` are those that it was planned from. Sites that could not be analysed are left out.
std::vector<std::pair<uint32_t, Escape>> EscapesOfSites(const classfile::ClassFile& file,
                                                        const WrapperTable& wrappers,
                                                        const WovenClass& woven,
                                                        const Models& models = {});

}  // namespace weft

#endif  // WEFT_WEAVER_SITE_ESCAPES_H_
