#include "weaver/classes/generated_class.h"

#include "classfile/descriptor.h"

namespace weft {

using classfile::AppendU2;

GeneratedClass::GeneratedClass(std::string_view name) {
  constexpr uint16_t kJava5 = 49;
  file_.major_version = kJava5;
  file_.access = classfile::kAccPublic | classfile::kAccFinal | classfile::kAccSynthetic;
  file_.this_class = file_.pool.AddClass(name);
  file_.super_class = file_.pool.AddClass("java/lang/Object");
}

void GeneratedClass::AddMethod(std::string_view name, std::string_view descriptor, const Body& body,
                               std::initializer_list<std::string_view> annotations) {
  classfile::Member& method = file_.methods.emplace_back();
  method.access = classfile::kAccPublic | classfile::kAccStatic;
  method.name = file_.pool.AddUtf8(name);
  method.descriptor = file_.pool.AddUtf8(descriptor);

  std::string code;
  AppendU2(code, body.max_stack);
  AppendU2(code, body.max_locals);
  classfile::AppendU4(code, body.bytecode.size() + body.on_out_of_memory.size());
  code += body.bytecode + body.on_out_of_memory;
  AppendU2(code, body.on_out_of_memory.empty() ? 0 : 1);
  if (!body.on_out_of_memory.empty()) {
    AppendU2(code, 0);
    AppendU2(code, body.bytecode.size());
    AppendU2(code, body.bytecode.size());
    AppendU2(code, file_.pool.AddClass("java/lang/OutOfMemoryError"));
  }
  AppendU2(code, 0);  // No attributes.
  file_.SetAttribute(method.attributes, "Code", std::move(code));

  std::string list;
  AppendU2(list, annotations.size());
  for (const std::string_view annotation : annotations) {
    AppendU2(list, file_.pool.AddUtf8(annotation));
    AppendU2(list, 0);  // No elements.
  }
  file_.SetAttribute(method.attributes, "RuntimeVisibleAnnotations", std::move(list));
}

uint32_t LoadArguments(std::string_view descriptor, uint32_t local, classfile::Assembler& out) {
  for (const std::string_view type : classfile::ParameterTypes(descriptor)) {
    out.Load(type, local);
    local += classfile::SlotsOf(type);
  }
  return local;
}

}  // namespace weft
