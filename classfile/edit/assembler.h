#ifndef WEFT_CLASSFILE_EDIT_ASSEMBLER_H_
#define WEFT_CLASSFILE_EDIT_ASSEMBLER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "classfile/constant_pool.h"
#include "classfile/opcodes.h"

namespace weft::classfile {

// Writes bytecode that can be placed anywhere, each instruction in its shortest form.
class Assembler {
 public:
  explicit Assembler(ConstantPool& pool) : pool_(pool) {}

  Assembler& Op(Opcode op);
  Assembler& PushInt(int32_t value);
  Assembler& PushDouble(double value);
  Assembler& PushString(std::string_view text);
  // `checkcast`, `instanceof`, `new`, `anewarray` or `ldc_w`.
  Assembler& WithClass(Opcode op, std::string_view class_name);
  Assembler& CheckCast(std::string_view class_name) { return WithClass(kCheckcast, class_name); }

  // Runs what `body` writes, or else what `other` does, unless the conditional `jump` is taken.
  // Only for classes that need no stack map frames, and parts of under 32 KB.
  Assembler& Unless(Opcode jump, absl::FunctionRef<void()> body);
  Assembler& Unless(Opcode jump, absl::FunctionRef<void()> body, absl::FunctionRef<void()> other);
  // `type` is a descriptor.
  Assembler& Load(std::string_view type, uint32_t local) { return Local(kIload, type, local); }
  Assembler& Store(std::string_view type, uint32_t local) { return Local(kIstore, type, local); }
  // Lets go of a reference. The interpreter keeps alive what a local holds, even one never read
  // again.
  Assembler& Clear(std::string_view type, uint32_t local);
  // `invokestatic`, `invokevirtual` or `invokespecial` of a class's method.
  Assembler& Invoke(Opcode op, const MemberRef& method);
  // The same for a method that is already among the constants.
  Assembler& Invoke(Opcode op, uint16_t constant);
  Assembler& GetField(const MemberRef& field);
  Assembler& InvokeDynamic(uint16_t bootstrap, std::string_view name, std::string_view descriptor);

  std::string Take() { return std::exchange(code_, {}); }

 private:
  size_t StartJump(Opcode jump);
  void LandJump(size_t start);
  Assembler& Local(Opcode int_form, std::string_view type, uint32_t local);

  ConstantPool& pool_;
  std::string code_;
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_EDIT_ASSEMBLER_H_
