#ifndef WEFT_CLASSFILE_BOOTSTRAP_METHODS_H_
#define WEFT_CLASSFILE_BOOTSTRAP_METHODS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "classfile/class_file.h"

namespace weft::classfile {

// JVMS 4.7.23. Both members are constants.
struct BootstrapMethod {
  uint16_t handle = 0;
  std::vector<uint16_t> arguments;
};

// As many entries as are whole.
std::vector<BootstrapMethod> ReadBootstrapMethods(const ClassFile& file);
void SetBootstrapMethods(ClassFile& file, const std::vector<BootstrapMethod>& methods);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_BOOTSTRAP_METHODS_H_
