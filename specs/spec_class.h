#ifndef WEFT_SPECS_SPEC_CLASS_H_
#define WEFT_SPECS_SPEC_CLASS_H_

#include <string>

namespace weft {

// A Java spec class, or a class nested in one.
struct SpecClass {
  std::string name;  // As `a/B$C`.
  std::string bytes;
};

}  // namespace weft

#endif  // WEFT_SPECS_SPEC_CLASS_H_
