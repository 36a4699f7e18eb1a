#ifndef WEFT_SPECS_RULES_VALIDATION_ANCESTRY_H_
#define WEFT_SPECS_RULES_VALIDATION_ANCESTRY_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

namespace weft::classfile {
class ClassFile;
}

namespace weft::guards {

// The class named as `a/B$C`, or null if it is unavailable. Each must outlive the search.
using ClassFinder = absl::FunctionRef<const classfile::ClassFile*(std::string_view name)>;

// The fields and methods that a class declares or inherits, the nearest first.
struct Ancestry {
  struct Member {
    std::string_view name;
    std::string_view descriptor;
    bool is_static = false;
  };

  static Ancestry Of(std::string_view class_name, ClassFinder find);

  std::vector<Member> fields;
  std::vector<Member> methods;  // With the class's own constructors, without synthetic methods.
  bool complete = true;         // False if one of the classes is unavailable.
};

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_VALIDATION_ANCESTRY_H_
