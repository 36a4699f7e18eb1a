#include "classfile/edit/assembler.h"

#include "classfile/bytes.h"
#include "classfile/descriptor.h"

namespace weft::classfile {
namespace {

// The place of a type among `iload`, `lload`, `fload`, `dload` and `aload`.
int FormOf(std::string_view type) {
  if (IsReference(type)) return 4;
  const size_t position = std::string_view("IJFD").find(type);
  return position == std::string_view::npos ? 0 : static_cast<int>(position);
}

}  // namespace

Assembler& Assembler::Op(Opcode op) {
  AppendU1(code_, op);
  return *this;
}

Assembler& Assembler::WithClass(Opcode op, std::string_view class_name) {
  AppendU2(Op(op).code_, pool_.AddClass(class_name));
  return *this;
}

Assembler& Assembler::PushDouble(double value) {
  AppendU2(Op(kLdc2W).code_, pool_.AddDouble(value));
  return *this;
}

Assembler& Assembler::PushString(std::string_view text) {
  AppendU2(Op(kLdcW).code_, pool_.AddString(text));
  return *this;
}

size_t Assembler::StartJump(Opcode jump) {
  const size_t start = code_.size();
  AppendU2(Op(jump).code_, 0);
  return start;
}

void Assembler::LandJump(size_t start) { StoreU2(&code_[start + 1], code_.size() - start); }

Assembler& Assembler::Unless(Opcode jump, absl::FunctionRef<void()> body) {
  const size_t skip = StartJump(jump);
  body();
  LandJump(skip);
  return *this;
}

Assembler& Assembler::Unless(Opcode jump, absl::FunctionRef<void()> body,
                             absl::FunctionRef<void()> other) {
  const size_t to_other = StartJump(jump);
  body();
  const size_t to_end = StartJump(kGoto);
  LandJump(to_other);
  other();
  LandJump(to_end);
  return *this;
}

Assembler& Assembler::PushInt(int32_t value) {
  if (value >= -1 && value <= 5) {
    AppendU1(code_, kIconst0 + value);
  } else if (std::in_range<int8_t>(value)) {
    AppendU1(Op(kBipush).code_, value);
  } else if (std::in_range<int16_t>(value)) {
    AppendU2(Op(kSipush).code_, value);
  } else {
    AppendU2(Op(kLdcW).code_, pool_.AddInteger(value));
  }
  return *this;
}

Assembler& Assembler::Local(Opcode int_form, std::string_view type, uint32_t local) {
  const int form = FormOf(type);
  if (local < 4) {
    AppendU1(code_, (int_form == kIload ? kIload0 : kIstore0) + 4 * form + local);
  } else if (local <= UINT8_MAX) {
    AppendU1(code_, int_form + form);
    AppendU1(code_, local);
  } else {
    AppendU1(Op(kWide).code_, int_form + form);
    AppendU2(code_, local);
  }
  return *this;
}

Assembler& Assembler::Clear(std::string_view type, uint32_t local) {
  return IsReference(type) ? Op(kAconstNull).Store(type, local) : *this;
}

Assembler& Assembler::Invoke(Opcode op, const MemberRef& method) {
  return Invoke(op, pool_.AddMethod(method));
}

Assembler& Assembler::Invoke(Opcode op, uint16_t constant) {
  AppendU2(Op(op).code_, constant);
  return *this;
}

Assembler& Assembler::GetField(const MemberRef& field) {
  AppendU2(Op(kGetfield).code_, pool_.AddField(field));
  return *this;
}

Assembler& Assembler::InvokeDynamic(uint16_t bootstrap, std::string_view name,
                                    std::string_view descriptor) {
  AppendU2(Op(kInvokedynamic).code_, pool_.AddInvokeDynamic(bootstrap, name, descriptor));
  AppendU2(code_, 0);
  return *this;
}

}  // namespace weft::classfile
