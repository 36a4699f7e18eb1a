#ifndef WEFT_CLASSFILE_EDIT_RELOCATION_H_
#define WEFT_CLASSFILE_EDIT_RELOCATION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/code.h"

namespace weft::classfile {

// Where each instruction of a method lies after an edit, by position, with one entry for the end.
struct Layout {
  // Of the code inserted before it: where jumps, ranges, lines and frames now lead.
  std::vector<uint32_t> start;
  // Of the instruction itself: what `Uninitialized` types and type annotations name.
  std::vector<uint32_t> own;
};

// The data of the Code attribute's attribute `name`, other than StackMapTable, with its offsets
// moved. Empty if it is unknown or malformed: the JVM would ignore it, and its offsets are stale.
std::optional<std::string> Relocate(std::string_view name, std::string_view data, const Code& code,
                                    const Layout& layout);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_EDIT_RELOCATION_H_
