#ifndef WEFT_CLASSFILE_ANNOTATIONS_H_
#define WEFT_CLASSFILE_ANNOTATIONS_H_

#include <string_view>
#include <vector>

#include "classfile/class_file.h"

namespace weft::classfile {

// JVMS 4.7.16.
struct Annotation {
  struct Element {
    std::string_view name;
    // One for each value of an array: a string, a class's descriptor, `true` or `false`. Values of
    // other kinds are left out.
    std::vector<std::string_view> texts;
  };

  std::string_view type;  // A descriptor.
  std::vector<Element> elements;
};

// Each gives as many as are whole. The first two read those that a JVM does not keep.
std::vector<Annotation> ReadAnnotations(const Attributes& attributes, const ConstantPool& pool);
std::vector<std::vector<Annotation>> ReadParameterAnnotations(const Member& method,
                                                              const ConstantPool& pool);
std::vector<Annotation> ReadVisibleAnnotations(const Attributes& attributes,
                                               const ConstantPool& pool);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_ANNOTATIONS_H_
