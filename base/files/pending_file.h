#ifndef WEFT_BASE_FILES_PENDING_FILE_H_
#define WEFT_BASE_FILES_PENDING_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace weft {

// The next contents of a path, which no reader sees before `Commit`.
//
// The file has no name while it is written, so a process that dies leaves nothing. It needs a
// temporary one on a file system without O_TMPFILE, and for an instant to take an old file's place.
// It is locked all along, which tells `RemoveLeftovers` that its writer lives.
class PendingFile {
 public:
  explicit PendingFile(std::string path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  // The number of the first error, after which every call does nothing; or 0.
  int error() const { return error_; }

  // Takes the mode and access list of the file at the path, and its owner and group if that is
  // allowed. Otherwise the file is its writer's alone.
  void KeepPermissions();
  // Never raises SIGXFSZ, whose handling may be another program's business.
  void Append(std::string_view bytes);
  // A link at the path is replaced, not followed. Returns `error()`.
  int Commit();

 private:
  std::string ProcPath() const;
  bool Check(bool succeeded);

  std::string path_;
  std::string folder_;     // With its last slash.
  std::string temporary_;  // Empty while the file has no name.
  int descriptor_ = -1;
  uint64_t size_ = 0;
  int error_ = 0;
};

// Returns 0, or the error's number.
int WriteAll(int descriptor, std::string_view bytes);

}  // namespace weft

#endif  // WEFT_BASE_FILES_PENDING_FILE_H_
