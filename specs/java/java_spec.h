#ifndef WEFT_SPECS_JAVA_JAVA_SPEC_H_
#define WEFT_SPECS_JAVA_JAVA_SPEC_H_

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "specs/config/spec.h"
#include "specs/spec_class.h"

// Java spec classes, as docs/java-specs.md describes them.
namespace weft {

// Those of the class files at `paths` that are annotated with `@Spec`, or are nested in one.
absl::StatusOr<std::vector<SpecClass>> FindSpecClasses(
    std::vector<std::string> paths,
    absl::FunctionRef<absl::StatusOr<std::string>(const std::string& path)> read);

// A rule for each of `classes` that is annotated.
absl::StatusOr<Spec> ParseJavaSpecs(std::vector<SpecClass> classes);

}  // namespace weft

#endif  // WEFT_SPECS_JAVA_JAVA_SPEC_H_
