// Offsets and signatures are those of PKWARE's APPNOTE, section 4.3.

#include "specs/jar_file.h"

#include <algorithm>
#include <filesystem>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/messages.h"
#include "base/status_macros.h"
#include "classfile/inflate.h"

namespace weft {
namespace {

constexpr size_t kLocalHeaderBytes = 30;
constexpr size_t kEntryHeaderBytes = 46;
constexpr size_t kEndRecordBytes = 22;
constexpr size_t kZip64EndBytes = 56 + 20;  // Its record and its locator.
constexpr size_t kMostCommentBytes = 0xFFFF;
constexpr size_t kMostDirectoryBytes = 64 << 20;
constexpr uint16_t kStored = 0;
constexpr uint16_t kDeflated = 8;

// The little-endian `T` at `at`, whose bounds the caller has checked.
template <typename T>
T Load(std::string_view bytes, size_t at) {
  uint64_t value = 0;
  for (size_t i = sizeof(T); i-- > 0;) value = value << 8 | static_cast<uint8_t>(bytes[at + i]);
  return static_cast<T>(value);
}

absl::Status Damaged(std::string_view origin) {
  return absl::DataLossError(absl::StrCat(origin, ": not a jar or zip file, or a damaged one"));
}

struct Directory {
  uint64_t start = 0;
  uint64_t size = 0;
  uint64_t prefix = 0;  // Bytes in front of the archive that its offsets do not count.
};

absl::StatusOr<Directory> FindDirectory(const std::string& path) {
  std::error_code error;
  const uint64_t file_size = std::filesystem::file_size(path, error);
  if (error) return FileError(path, error.value());
  const uint64_t tail_size =
      std::min<uint64_t>(file_size, kZip64EndBytes + kEndRecordBytes + kMostCommentBytes);
  WEFT_ASSIGN_OR_RETURN(const std::string tail,
                        ReadFilePart(path, file_size - tail_size, tail_size));
  if (tail.size() < kEndRecordBytes) return Damaged(path);
  size_t end = tail.rfind("PK\5\6", tail.size() - kEndRecordBytes);
  if (end == tail.npos) return Damaged(path);
  uint64_t size = Load<uint32_t>(tail, end + 12);
  uint64_t offset = Load<uint32_t>(tail, end + 16);
  if (end >= kZip64EndBytes && tail.compare(end - kZip64EndBytes, 4, "PK\6\6") == 0) {
    end -= kZip64EndBytes;
    size = Load<uint64_t>(tail, end + 40);
    offset = Load<uint64_t>(tail, end + 48);
  }
  if (size > kMostDirectoryBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, ": its directory is larger than the limit of 64 MiB"));
  }
  const uint64_t stop = file_size - tail_size + end;
  if (size > stop || offset > stop - size) return Damaged(path);
  return Directory{stop - size, size, stop - size - offset};
}

}  // namespace

absl::StatusOr<JarFile> JarFile::Open(const std::string& path) {
  WEFT_ASSIGN_OR_RETURN(const Directory directory, FindDirectory(path));
  WEFT_ASSIGN_OR_RETURN(const std::string bytes,
                        ReadFilePart(path, directory.start, directory.size));
  JarFile jar;
  jar.path_ = path;
  for (std::string_view rest = bytes; !rest.empty();) {
    if (rest.size() < kEntryHeaderBytes || !rest.starts_with("PK\1\2")) return Damaged(path);
    const size_t name_size = Load<uint16_t>(rest, 28);
    const size_t size =
        kEntryHeaderBytes + name_size + Load<uint16_t>(rest, 30) + Load<uint16_t>(rest, 32);
    if (size > rest.size()) return Damaged(path);
    jar.entries_.push_back({.name = std::string(rest.substr(kEntryHeaderBytes, name_size)),
                            .method = Load<uint16_t>(rest, 10),
                            .crc = Load<uint32_t>(rest, 16),
                            .packed_size = Load<uint32_t>(rest, 20),
                            .size = Load<uint32_t>(rest, 24),
                            .offset = directory.prefix + Load<uint32_t>(rest, 42)});
    rest.remove_prefix(size);
  }
  std::ranges::stable_sort(jar.entries_, {}, &Entry::name);
  return jar;
}

absl::StatusOr<std::string> JarFile::Extract(const Entry& entry, size_t max_mebibytes) const {
  if (std::max(entry.size, entry.packed_size) > max_mebibytes << 20) {
    return absl::InvalidArgumentError(
        absl::StrCat(Origin(entry), ": larger than the limit of ", max_mebibytes, " MiB"));
  }
  if (entry.method != kStored && entry.method != kDeflated) {
    return absl::InvalidArgumentError(
        absl::StrCat(Origin(entry), ": compressed by a method other than deflate"));
  }
  WEFT_ASSIGN_OR_RETURN(const std::string header,
                        ReadFilePart(path_, entry.offset, kLocalHeaderBytes));
  if (header.size() < kLocalHeaderBytes || !header.starts_with("PK\3\4"))
    return Damaged(Origin(entry));
  const uint64_t start =
      entry.offset + kLocalHeaderBytes + Load<uint16_t>(header, 26) + Load<uint16_t>(header, 28);
  WEFT_ASSIGN_OR_RETURN(const std::string packed, ReadFilePart(path_, start, entry.packed_size));
  std::string bytes = entry.method == kStored ? packed : std::string(entry.size, '\0');
  if (entry.method == kDeflated)
    WEFT_RETURN_IF_ERROR(At(Origin(entry), classfile::Inflate(packed, bytes)));
  WEFT_RETURN_IF_ERROR(At(Origin(entry), classfile::CheckCrc(bytes, entry.crc)));
  return bytes;
}

}  // namespace weft
