#ifndef WEFT_TESTS_JVM_HARNESS_CHILD_H_
#define WEFT_TESTS_JVM_HARNESS_CHILD_H_

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::jvm {

// A process of the test's own. One that hangs is killed, and the test fails.
class Child {
 public:
  Child(const std::vector<std::string>& command, const std::string& folder);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { Wait(); }

  // The exit status, or minus the signal's number.
  int Wait();
  // Returns once stdout holds `text`. The test fails if the process ends first.
  void AwaitOutput(std::string_view text);
  void Signal(int number) const;

  std::string out() const;
  std::string err() const;
  pid_t pid() const { return pid_; }
  const std::string& folder() const { return folder_; }

 private:
  bool Reap(int options);

  const std::string folder_;
  const std::string logs_;
  pid_t pid_ = -1;
  std::optional<int> status_;
};

}  // namespace weft::jvm

#endif  // WEFT_TESTS_JVM_HARNESS_CHILD_H_
