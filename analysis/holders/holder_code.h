#ifndef WEFT_ANALYSIS_HOLDERS_HOLDER_CODE_H_
#define WEFT_ANALYSIS_HOLDERS_HOLDER_CODE_H_

#include <vector>

#include "analysis/site.h"
#include "classfile/class_file.h"
#include "specs/bound.h"
#include "specs/models/models.h"

namespace weft {

// What one class's code says about the structures that it fills. Both lists are sorted, and both
// may speak of other classes' fields.
struct HolderCode {
  // A limit is as the code writes it. A structure that is checked before the add holds one entry
  // more, and so does any for a moment.
  std::vector<Bound> bounds;
  // The lines that add to a collection or an array of objects in a field, or to a collection within
  // one. No other class is read, so an inherited field is taken to be the direct superclass's.
  std::vector<FieldUse> adds;
};

// Passes over any method that is damaged or too complex.
HolderCode ReadHolderCode(const classfile::ClassFile& file, const Models& models = {});

// The `bounds` of each class, sorted.
std::vector<Bound> FindBounds(const std::vector<const classfile::ClassFile*>& classes,
                              const Models& models = {});

}  // namespace weft

#endif  // WEFT_ANALYSIS_HOLDERS_HOLDER_CODE_H_
