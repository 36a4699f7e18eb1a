#ifndef WEFT_ANALYSIS_FIELDS_FIELD_USES_H_
#define WEFT_ANALYSIS_FIELDS_FIELD_USES_H_

#include <vector>

#include "analysis/site.h"
#include "classfile/class_file.h"
#include "specs/models/models.h"

namespace weft {

// What `classes` may do to the collections in the fields that they declare, sorted. A field that is
// only created and added to has nothing removed from it by these classes, short of reflection.
// A method whose code is damaged is passed over: `DescribeClass` lists it as skipped.
std::vector<FieldUse> FindFieldUses(const std::vector<const classfile::ClassFile*>& classes,
                                    const Models& models = {});

}  // namespace weft

#endif  // WEFT_ANALYSIS_FIELDS_FIELD_USES_H_
