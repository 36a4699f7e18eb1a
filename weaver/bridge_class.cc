#include "weaver/bridge_class.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "classfile/assembler.h"
#include "classfile/class_file.h"
#include "classfile/descriptor.h"
#include "weaver/hooks.h"

namespace weft {
namespace {

constexpr std::string_view kHandle = "Ljava/lang/invoke/MethodHandle;";
constexpr uint16_t kJava8 = 52;

std::string CodeOf(classfile::ConstantPool& pool, std::string_view shape) {
  classfile::Assembler out(pool);
  out.Load(kHandle, 0);
  uint32_t locals = 2;
  for (const std::string_view type : classfile::ParameterTypes(shape)) {
    out.Load(type, locals);
    locals += classfile::SlotsOf(type);
  }
  out.Invoke(classfile::kInvokevirtual, {classfile::ClassNameOf(kHandle), "invokeExact", shape});
  out.Op(classfile::kDup).Load("I", 1).Invoke(classfile::kInvokestatic, hooks::kObject);
  const std::string bytecode = out.Op(classfile::kAreturn).Take();

  std::string code;
  classfile::AppendU2(code, locals + 1);  // The deepest stack.
  classfile::AppendU2(code, locals);
  classfile::AppendU4(code, bytecode.size());
  code += bytecode;
  classfile::AppendU4(code, 0);  // No handlers and no attributes.
  return code;
}

}  // namespace

std::string BridgeClass(std::string_view name, std::string_view shape,
                        std::initializer_list<std::string_view> annotations) {
  classfile::ClassFile file;
  file.major_version = kJava8;
  file.access = classfile::kAccPublic | classfile::kAccFinal | classfile::kAccSynthetic;
  file.this_class = file.pool.AddClass(name);
  file.super_class = file.pool.AddClass("java/lang/Object");
  classfile::Member& make = file.methods.emplace_back();
  make.access = classfile::kAccPublic | classfile::kAccStatic;
  make.name = file.pool.AddUtf8("make");
  make.descriptor = file.pool.AddUtf8(absl::StrCat("(", kHandle, "I", shape.substr(1)));
  file.SetAttribute(make.attributes, "Code", CodeOf(file.pool, shape));
  std::string list;
  classfile::AppendU2(list, annotations.size());
  for (const std::string_view annotation : annotations) {
    classfile::AppendU2(list, file.pool.AddUtf8(annotation));
    classfile::AppendU2(list, 0);  // No elements.
  }
  file.SetAttribute(make.attributes, "RuntimeVisibleAnnotations", std::move(list));
  return file.Write();
}

}  // namespace weft
