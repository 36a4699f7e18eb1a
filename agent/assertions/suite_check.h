#ifndef WEFT_AGENT_ASSERTIONS_SUITE_CHECK_H_
#define WEFT_AGENT_ASSERTIONS_SUITE_CHECK_H_

#include <jni.h>

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "agent/assertions/lab.h"
#include "verdict/leftovers.h"

namespace weft::agent {

// Counts what each class of a test suite leaves behind. The census after one class also serves as
// the one before the next.
class SuiteCheck {
 public:
  struct Words {
    std::string report;  // Either may be empty.
    std::string failure;
  };

  SuiteCheck(JNIEnv* jni, const Equipment& equipment, const std::vector<std::string>& accepted)
      : equipment_(equipment), lab_(jni, equipment, accepted) {}

  absl::Status BeforeClass(JNIEnv* jni);
  absl::Status BeforeTests(JNIEnv* jni);
  absl::StatusOr<Words> AfterClass(JNIEnv* jni, const std::string& test_class, int64_t most_bytes);
  // The class is not blamed again for what an assertion has failed on.
  void NoteFound(const Leak& leak);

 private:
  absl::Status Count(JNIEnv* jni, const AllocationLog* log = nullptr) {
    return lab_.Count(jni, ++censuses_, log);
  }
  void NoteRunner(JNIEnv* jni);

  const Equipment& equipment_;
  Lab lab_;
  Listener::Log log_;
  verdict::Suite suite_;
  std::set<std::string> runner_;    // As `verdict::LeftoversOf` wants it.
  std::vector<std::string> found_;  // Holders and lines.
  int64_t censuses_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_ASSERTIONS_SUITE_CHECK_H_
