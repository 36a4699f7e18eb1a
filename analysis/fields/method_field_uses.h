#ifndef WEFT_ANALYSIS_FIELDS_METHOD_FIELD_USES_H_
#define WEFT_ANALYSIS_FIELDS_METHOD_FIELD_USES_H_

#include <cstdint>
#include <vector>

#include "analysis/site.h"
#include "classfile/class_file.h"
#include "classfile/code.h"
#include "specs/models/models.h"

namespace weft {

struct InstructionUse {
  uint16_t field = 0;  // The constant that names it.
  uint16_t index = 0;  // The instruction's position.
  FieldUseKind kind = FieldUseKind::kUnknown;
};

// Whether it is one of the JDK's, written as `a/B`.
bool IsCollectionClass(std::string_view name);

// Whether a constant names a field whose declared type is one of the JDK's collections.
bool IsCollectionField(const classfile::ConstantPool& pool, uint16_t constant);

// What one method may do to the collections in such fields, also through locals, views and
// iterators. In no order, and with repeats.
std::vector<InstructionUse> MethodFieldUses(const classfile::ClassFile& file,
                                            const classfile::Member& method,
                                            const classfile::Code& code, const Models& models);

}  // namespace weft

#endif  // WEFT_ANALYSIS_FIELDS_METHOD_FIELD_USES_H_
