#ifndef WEFT_TESTS_JVM_HARNESS_EVIDENCE_H_
#define WEFT_TESTS_JVM_HARNESS_EVIDENCE_H_

#include <string>

namespace weft::jvm {

// If the running test fails, this folder is copied to its `test.outputs` under bazel-testlogs. A
// wrong verdict may take many runs to come again, and its capture shows why it came.
void KeepIfTestFails(const std::string& folder);

}  // namespace weft::jvm

#endif  // WEFT_TESTS_JVM_HARNESS_EVIDENCE_H_
