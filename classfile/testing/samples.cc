#include "classfile/testing/samples.h"

#include <optional>
#include <utility>

#include "base/status_macros.h"
#include "classfile/inputs/inputs.h"

namespace weft::classfile {

const std::string& ShapesClass() {
  static const std::string bytes = [] {
    const Inputs inputs = ReadInputs({kProgramsJar}, Wanted::kClasses).value();
    for (const InputClass& input : inputs.classes) {
      if (input.file.Name() == "Shapes") return std::string(input.file.bytes);
    }
    return std::string();
  }();
  return bytes;
}

std::string TinyClass(std::string_view bytecode) {
  ClassFile file;
  file.major_version = kOldestVersion;
  file.minor_version = 3;
  file.access = kAccPublic;
  file.this_class = file.pool.AddClass("Tiny");
  file.super_class = file.pool.AddClass("java/lang/Object");
  Member& main = file.methods.emplace_back();
  main.access = kAccPublic | kAccStatic;
  main.name = file.pool.AddUtf8("main");
  main.descriptor = file.pool.AddUtf8("([Ljava/lang/String;)V");
  std::string code;
  AppendU2(code, 4);
  AppendU2(code, 4);
  AppendU4(code, bytecode.size());
  code += bytecode;
  AppendU4(code, 0);  // No handlers and no attributes.
  file.SetAttribute(main.attributes, "Code", std::move(code));
  return file.Write();
}

absl::StatusOr<std::string> EditMethods(std::string_view bytes,
                                        absl::FunctionRef<void(const Code&, CodeEditor&)> edit) {
  WEFT_ASSIGN_OR_RETURN(ClassFile file, ClassFile::Parse(bytes));
  for (Member& method : file.methods) {
    WEFT_ASSIGN_OR_RETURN(const std::optional<Code> code, Code::Of(file, method));
    if (!code) continue;
    CodeEditor editor(file, method, *code);
    edit(*code, editor);
    WEFT_ASSIGN_OR_RETURN(EditedCode edited, editor.Apply());
    file.SetAttribute(method.attributes, "Code", std::move(edited.attribute));
  }
  return file.Write();
}

}  // namespace weft::classfile
