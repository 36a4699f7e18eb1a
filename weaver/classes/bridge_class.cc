#include "weaver/classes/bridge_class.h"

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"
#include "classfile/edit/assembler.h"
#include "weaver/classes/generated_class.h"
#include "weaver/classes/hooks.h"

namespace weft {

std::string BridgeClass(std::string_view name, std::string_view shape,
                        std::initializer_list<std::string_view> annotations) {
  GeneratedClass bridge(name);
  classfile::Assembler out(bridge.pool());
  const uint32_t locals = LoadArguments(shape, 2, out.Load(hooks::kHandleType, 0));
  out.Invoke(classfile::kInvokevirtual,
             {classfile::ClassNameOf(hooks::kHandleType), "invokeExact", shape});
  out.Op(classfile::kDup).Load("I", 1).Invoke(classfile::kInvokestatic, hooks::kObjectApart);
  bridge.AddMethod("make", absl::StrCat("(", hooks::kHandleType, "I", shape.substr(1)),
                   {out.Op(classfile::kAreturn).Take(), locals + 1, locals}, annotations);
  return bridge.Write();
}

}  // namespace weft
