#ifndef WEFT_AGENT_ASSERTIONS_ASSERTIONS_H_
#define WEFT_AGENT_ASSERTIONS_ASSERTIONS_H_

#include <jni.h>

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "agent/assertions/lab.h"
#include "agent/assertions/suite_check.h"

namespace weft::agent {

// What `weft.api.Memory` and the JUnit extension ask of the agent. Each answer is the text of a
// failure, and is empty if the assertion holds; an error says why it could not be checked. An
// exception of the test's own is left pending. Those that run the test's code take turns.
class Assertions {
 public:
  using Answer = absl::StatusOr<std::string>;

  explicit Assertions(const Equipment& equipment) : equipment_(equipment) {}

  Answer FindLeaks(JNIEnv* jni, jobject scenario, const std::vector<std::string>& accepted);
  Answer FindHolder(JNIEnv* jni, jobject reference);
  // For an action that has been found to allocate too much.
  Answer ExplainAllocation(JNIEnv* jni, jobject action, int64_t bytes, int64_t most_bytes);

  absl::Status BeforeClass(JNIEnv* jni, const std::vector<std::string>& accepted);
  absl::Status BeforeTests(JNIEnv* jni);
  absl::StatusOr<SuiteCheck::Words> AfterClass(JNIEnv* jni, const std::string& test_class,
                                               int64_t most_bytes);

 private:
  const Equipment equipment_;
  std::recursive_timed_mutex turn_;
  std::optional<SuiteCheck> suite_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_ASSERTIONS_ASSERTIONS_H_
