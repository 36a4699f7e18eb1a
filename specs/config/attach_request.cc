#include "specs/config/attach_request.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/site_kind.h"

namespace weft {
namespace {

// A message is its heading and then its fields, with a zero byte before each field.
constexpr std::string_view kSeparator("\0", 1);
constexpr std::string_view kRequest = "weft request 1";
constexpr std::string_view kReply = "weft reply 1";
constexpr std::array<std::string_view, 3> kCommandNames = {"attach", "dump", "detach"};
constexpr size_t kMaxBytes = 1 << 20;
constexpr int kOpenFlags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

absl::Status WriteFields(const std::string& path, const std::vector<std::string_view>& fields) {
  const std::string text = absl::StrJoin(fields, kSeparator);
  if (text.size() >= kMaxBytes) return FileError(path, EMSGSIZE);
  const int file = open(path.c_str(), O_WRONLY | O_TRUNC | kOpenFlags);
  if (file < 0) return FileError(path, errno);
  const ssize_t written = write(file, text.data(), text.size());
  const int error = written < 0 ? errno : ENOSPC;
  close(file);
  return written == std::ssize(text) ? absl::OkStatus() : FileError(path, error);
}

absl::Status Unexpected(const std::string& path, std::string_view heading) {
  return absl::DataLossError(absl::StrCat(path, ": does not hold a \"", heading, "\""));
}

// The heading and `count` fields, of which the last may hold zero bytes.
absl::StatusOr<std::vector<std::string>> ReadFields(const std::string& path,
                                                    std::string_view heading, int count) {
  std::string text(kMaxBytes, '\0');
  const int file = open(path.c_str(), O_RDONLY | kOpenFlags);
  if (file < 0) return FileError(path, errno);
  const ssize_t size = read(file, text.data(), text.size());
  const int error = errno;
  close(file);
  if (size < 0) return FileError(path, error);
  text.resize(size);
  std::vector<std::string> fields = absl::StrSplit(text, absl::MaxSplits(kSeparator, count));
  if (std::ssize(fields) != count + 1 || fields[0] != heading) return Unexpected(path, heading);
  return fields;
}

}  // namespace

absl::Status WriteAttachRequest(const std::string& path, const AttachRequest& request) {
  return WriteFields(
      path, {kRequest, kCommandNames[static_cast<size_t>(request.command)], request.agent_options});
}

absl::StatusOr<AttachRequest> ReadAttachRequest(const std::string& path) {
  WEFT_ASSIGN_OR_RETURN(const auto fields, ReadFields(path, kRequest, 2));
  const auto command = EnumNamed<AttachCommand>(kCommandNames, fields[1]);
  if (!command) return Unexpected(path, kRequest);
  return AttachRequest{*command, fields[2]};
}

absl::Status WriteAttachReply(const std::string& path, const AttachReply& reply) {
  return WriteFields(path, {kReply, reply.ok ? "ok" : "failed", reply.capture_path, reply.message});
}

absl::StatusOr<AttachReply> ReadAttachReply(const std::string& path) {
  WEFT_ASSIGN_OR_RETURN(const auto fields, ReadFields(path, kReply, 3));
  return AttachReply{.ok = fields[1] == "ok", .message = fields[3], .capture_path = fields[2]};
}

}  // namespace weft
