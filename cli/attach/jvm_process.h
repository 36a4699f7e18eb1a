#ifndef WEFT_CLI_ATTACH_JVM_PROCESS_H_
#define WEFT_CLI_ATTACH_JVM_PROCESS_H_

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

// What /proc says of a running HotSpot JVM.
struct JvmProcess {
  pid_t pid = 0;
  pid_t own_pid = 0;  // What it calls itself, which differs in a container.
  uid_t user = 0;     // Effective, like `group`.
  gid_t group = 0;
  std::vector<gid_t> groups;
  bool handles_quit = false;  // If false, SIGQUIT would end it or be lost.
  bool attach_disabled = false;
  std::string loaded_agent;  // The path from which it loaded Weft's library; empty if it has not.

  // Fails for any other process, for a stopped one, and for another user's unless we are root.
  static absl::StatusOr<JvmProcess> Inspect(pid_t pid);

  // Our path to the file that the JVM calls `path`: it may have its own root and working folder.
  std::string Reach(std::string_view path) const;
};

// While it lives, root acts as the JVM's user. JDK 8 listens to nobody else, and files in a folder
// that the JVM's user controls are not to be touched with more rights than that user has.
class ActingAs {
 public:
  explicit ActingAs(const JvmProcess& jvm);
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;
  ~ActingAs();

  const absl::Status& status() const { return status_; }

 private:
  const uid_t user_;
  const gid_t group_;
  absl::Status status_;
};

}  // namespace weft

#endif  // WEFT_CLI_ATTACH_JVM_PROCESS_H_
