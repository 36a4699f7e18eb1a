#ifndef WEFT_WEAVER_CLASSES_GENERATED_CLASS_H_
#define WEFT_WEAVER_CLASSES_GENERATED_CLASS_H_

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "classfile/class_file.h"
#include "classfile/edit/assembler.h"

namespace weft {

// A public class of static methods. Its version needs no stack map frames.
class GeneratedClass {
 public:
  struct Body {
    std::string bytecode;
    uint32_t max_stack = 0;
    uint32_t max_locals = 0;
    std::string on_out_of_memory;  // If not empty, the code that handles that error.
  };

  explicit GeneratedClass(std::string_view name);

  classfile::ConstantPool& pool() { return file_.pool; }
  // The annotations are given as descriptors.
  void AddMethod(std::string_view name, std::string_view descriptor, const Body& body,
                 std::initializer_list<std::string_view> annotations);
  std::string Write() const { return file_.Write(); }

 private:
  classfile::ClassFile file_;
};

// Pushes a method's arguments from the locals that start at `local`. Returns the next local.
uint32_t LoadArguments(std::string_view descriptor, uint32_t local, classfile::Assembler& out);

}  // namespace weft

#endif  // WEFT_WEAVER_CLASSES_GENERATED_CLASS_H_
