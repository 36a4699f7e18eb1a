#include "specs/java/jar_file.h"

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"

namespace weft {
namespace {

constexpr size_t kMostDirectoryBytes = 64 << 20;

auto PartReader(const std::string& path, std::string& buffer) {
  return [&](uint64_t offset, uint64_t size) -> absl::StatusOr<std::string_view> {
    if (size > kMostDirectoryBytes) {
      return absl::InvalidArgumentError(
          absl::StrCat(path, ": its directory is larger than the limit of 64 MiB"));
    }
    WEFT_ASSIGN_OR_RETURN(buffer, ReadFilePart(path, offset, size));
    return std::string_view(buffer);
  };
}

}  // namespace

absl::StatusOr<JarFile> JarFile::Open(const std::string& path) {
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(path, error);
  if (error) return FileError(path, error.value());
  std::string buffer;
  absl::StatusOr<std::vector<Entry>> entries = classfile::ListZip(size, PartReader(path, buffer));
  if (absl::IsDataLoss(entries.status())) {
    return absl::DataLossError(absl::StrCat(path, ": not a jar or zip file, or a damaged one"));
  }
  JarFile jar;
  jar.path_ = path;
  WEFT_ASSIGN_OR_RETURN(jar.entries_, std::move(entries));
  std::ranges::stable_sort(jar.entries_, {}, &Entry::name);
  return jar;
}

absl::StatusOr<std::string> JarFile::Extract(const Entry& entry, size_t max_mebibytes) const {
  if (std::max(entry.size, entry.packed_size) > max_mebibytes << 20) {
    return absl::InvalidArgumentError(
        absl::StrCat(Origin(entry), ": larger than the limit of ", max_mebibytes, " MiB"));
  }
  std::string buffer;
  std::string bytes(entry.size, '\0');
  WEFT_RETURN_IF_ERROR(
      At(Origin(entry), classfile::Unzip(entry, PartReader(path_, buffer), bytes)));
  return bytes;
}

}  // namespace weft
