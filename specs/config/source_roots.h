#ifndef WEFT_SPECS_CONFIG_SOURCE_ROOTS_H_
#define WEFT_SPECS_CONFIG_SOURCE_ROOTS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

// The package that a Java, Kotlin, Groovy or Scala source declares; empty if it declares none.
std::string DeclaredPackage(std::string_view source);

// `a.B` for each source file `B.java` under `root` that declares the package `a`, wherever it lies.
absl::StatusOr<std::vector<std::string>> ListSources(const std::string& root);

}  // namespace weft

#endif  // WEFT_SPECS_CONFIG_SOURCE_ROOTS_H_
