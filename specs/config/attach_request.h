#ifndef WEFT_SPECS_CONFIG_ATTACH_REQUEST_H_
#define WEFT_SPECS_CONFIG_ATTACH_REQUEST_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// What `weft` and the agent in a running JVM tell each other. HotSpot's `load` command carries at
// most 1,024 bytes one way and a number the other, so it carries only the path of an exchange file.
// `weft` creates that file and writes a request; the agent overwrites the request with its reply.
//
// These functions never create the file or follow a link to it, so it keeps its owner and mode.
namespace weft {

enum class AttachCommand : uint8_t { kAttach, kDump, kDetach };

struct AttachRequest {
  AttachCommand command = AttachCommand::kAttach;
  std::string agent_options;  // For `ConfigFromAgentOptions`; only `kAttach` has any.

  bool operator==(const AttachRequest&) const = default;
};

struct AttachReply {
  bool ok = false;
  std::string message;       // Why not, or a remark for the user. May be empty if `ok`.
  std::string capture_path;  // The capture just written, as the JVM names it; or empty.

  bool operator==(const AttachReply&) const = default;
};

absl::Status WriteAttachRequest(const std::string& path, const AttachRequest& request);
absl::StatusOr<AttachRequest> ReadAttachRequest(const std::string& path);

absl::Status WriteAttachReply(const std::string& path, const AttachReply& reply);
absl::StatusOr<AttachReply> ReadAttachReply(const std::string& path);

}  // namespace weft

#endif  // WEFT_SPECS_CONFIG_ATTACH_REQUEST_H_
