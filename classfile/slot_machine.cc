#include "classfile/slot_machine.h"

namespace weft::classfile {

std::string_view TypeOfConstant(const ConstantPool& pool, uint16_t index) {
  switch (pool.TagAt(index)) {
    case Tag::kInteger:
      return "I";
    case Tag::kFloat:
      return "F";
    case Tag::kLong:
      return "J";
    case Tag::kDouble:
      return "D";
    case Tag::kString:
      return "Ljava/lang/String;";
    case Tag::kClass:
      return "Ljava/lang/Class;";
    case Tag::kMethodType:
      return "Ljava/lang/invoke/MethodType;";
    case Tag::kMethodHandle:
      return "Ljava/lang/invoke/MethodHandle;";
    default:
      return pool.Descriptor(index);
  }
}

}  // namespace weft::classfile
