#ifndef WEFT_SPECS_JAVA_TYPES_H_
#define WEFT_SPECS_JAVA_TYPES_H_

#include <array>
#include <optional>
#include <string_view>

#include "specs/site_kind.h"

namespace weft {

// `I` for `int`; empty for a type that is not primitive. JVMS 4.3.2.
inline std::optional<char> PrimitiveDescriptor(std::string_view type) {
  constexpr std::array<std::string_view, 8> kNames = {"boolean", "byte", "char",  "short",
                                                      "int",     "long", "float", "double"};
  constexpr std::string_view kDescriptors = "ZBCSIJFD";
  const std::optional<size_t> index = EnumNamed<size_t>(kNames, type);
  if (!index) return std::nullopt;
  return kDescriptors[*index];
}

}  // namespace weft

#endif  // WEFT_SPECS_JAVA_TYPES_H_
