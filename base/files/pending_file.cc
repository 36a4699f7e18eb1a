#include "base/files/pending_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/files/leftovers.h"

namespace weft {

PendingFile::PendingFile(std::string path)
    : path_(std::move(path)), folder_(path_.substr(0, path_.rfind('/') + 1)) {
  if (folder_.empty()) folder_ = "./";
  RemoveLeftovers(folder_);
  descriptor_ = open(folder_.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
  // Only /proc can give it a name.
  if (descriptor_ >= 0 && access(ProcPath().c_str(), F_OK) != 0) {
    close(std::exchange(descriptor_, -1));
  }
  if (descriptor_ < 0) {
    std::string name = absl::StrCat(folder_, kPendingPrefix, "XXXXXX", kPendingSuffix);
    descriptor_ = mkostemps(name.data(), kPendingSuffix.size(), O_CLOEXEC);
    if (!Check(descriptor_ >= 0)) return;
    temporary_ = std::move(name);
  }
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

PendingFile::~PendingFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
  if (descriptor_ >= 0) close(descriptor_);
}

std::string PendingFile::ProcPath() const {
  return absl::StrCat("/proc/thread-self/fd/", descriptor_);
}

bool PendingFile::Check(bool succeeded) {
  if (!succeeded) error_ = errno;
  return succeeded;
}

void PendingFile::KeepPermissions() {
  constexpr char kAccessList[] = "system.posix_acl_access";
  constexpr size_t kLongestAttribute = 65536;
  struct stat old = {};
  if (error_ != 0 || stat(path_.c_str(), &old) != 0) return;
  if (fchown(descriptor_, old.st_uid, old.st_gid) != 0) {
    std::ignore = fchown(descriptor_, -1, old.st_gid);
  }
  std::string list(kLongestAttribute, '\0');
  const ssize_t size = getxattr(path_.c_str(), kAccessList, list.data(), list.size());
  if (size < 0) {
    fremovexattr(descriptor_, kAccessList);  // The one that the folder handed down.
  } else if (!Check(fsetxattr(descriptor_, kAccessList, list.data(), size, 0) == 0)) {
    return;
  }
  fchmod(descriptor_, old.st_mode & ACCESSPERMS);  // It fails where files have no modes.
}

void PendingFile::Append(std::string_view bytes) {
  if (error_ != 0) return;
  size_ += bytes.size();
  rlimit limit = {};
  const bool fits = getrlimit(RLIMIT_FSIZE, &limit) != 0 || size_ <= limit.rlim_cur;
  error_ = fits ? WriteAll(descriptor_, bytes) : EFBIG;
}

int PendingFile::Commit() {
  if (error_ != 0 || !Check(fsync(descriptor_) == 0 || errno == EINVAL)) return error_;
  if (temporary_.empty()) {
    const auto link_to = [source = ProcPath()](const std::string& name) {
      return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (link_to(path_)) return 0;
    struct stat info = {};
    if (!Check(errno == EEXIST && fstat(descriptor_, &info) == 0)) return error_;
    std::string name = absl::StrCat(folder_, kPendingPrefix, info.st_ino, kPendingSuffix);
    if (!Check(link_to(name))) return error_;
    temporary_ = std::move(name);
  }
  if (Check(std::rename(temporary_.c_str(), path_.c_str()) == 0)) temporary_.clear();
  return error_;
}

int WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(written);
  }
  return 0;
}

}  // namespace weft
