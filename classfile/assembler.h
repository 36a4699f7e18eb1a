#ifndef WEFT_CLASSFILE_ASSEMBLER_H_
#define WEFT_CLASSFILE_ASSEMBLER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "classfile/constant_pool.h"
#include "classfile/opcodes.h"

namespace weft::classfile {

// Writes straight-line bytecode, each instruction in its shortest form.
class Assembler {
 public:
  explicit Assembler(ConstantPool& pool) : pool_(pool) {}

  Assembler& Op(Opcode op);
  Assembler& PushInt(int32_t value);
  Assembler& CheckCast(std::string_view class_name);
  // `type` is a descriptor.
  Assembler& Load(std::string_view type, uint32_t local) { return Local(kIload, type, local); }
  Assembler& Store(std::string_view type, uint32_t local) { return Local(kIstore, type, local); }
  // `invokestatic`, `invokevirtual` or `invokespecial` of a class's method.
  Assembler& Invoke(Opcode op, const MemberRef& method);
  Assembler& InvokeDynamic(uint16_t bootstrap, std::string_view name, std::string_view descriptor);

  std::string Take() { return std::exchange(code_, {}); }

 private:
  Assembler& Local(Opcode int_form, std::string_view type, uint32_t local);

  ConstantPool& pool_;
  std::string code_;
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_ASSEMBLER_H_
