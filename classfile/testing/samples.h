#ifndef WEFT_CLASSFILE_TESTING_SAMPLES_H_
#define WEFT_CLASSFILE_TESTING_SAMPLES_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "classfile/class_file.h"
#include "classfile/edit/code_editor.h"

namespace weft::classfile {

inline constexpr char kProgramsJar[] = "classfile/testdata/programs.jar";

// testdata/Shapes.java, as javac compiles it.
const std::string& ShapesClass();

// A class `Tiny` of version 45.3 whose `main` has this bytecode, and 4 slots of each kind.
std::string TinyClass(std::string_view bytecode);

// The class after `edit` has been applied to each method that has code.
absl::StatusOr<std::string> EditMethods(std::string_view bytes,
                                        absl::FunctionRef<void(const Code&, CodeEditor&)> edit);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_TESTING_SAMPLES_H_
