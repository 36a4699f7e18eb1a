#include "classfile/zip/zip_directory.h"

#include <algorithm>
#include <optional>
#include <string>

#include "base/status_macros.h"
#include "classfile/zip/zip_records.h"

namespace weft::classfile::zip {
namespace {

constexpr uint64_t kLongestField = 0xFFFF;  // A comment, a name or the extra fields.

class DirectoryFinder {
 public:
  DirectoryFinder(uint64_t file_size, ReadZipBytes read) : file_size_(file_size), read_(read) {}

  absl::StatusOr<Directory> Find() && {
    const uint64_t first = file_size_ - std::min(file_size_, kEnd.size + kLongestField);
    const std::string tail(Bytes(first, file_size_ - first));
    std::optional<Directory> empty;
    for (size_t at = tail.size();
         at > 0 && (at = tail.rfind(kEnd.signature, at - 1)) != tail.npos;) {
      const std::string_view end = std::string_view(tail).substr(at);
      if (!kEnd.Starts(end)) continue;
      const std::optional<Directory> directory = NamedBy(end, first + at);
      if (!directory) continue;
      const bool ends_file = end.size() == kEnd.size + Load<uint16_t>(end, 20);
      if (directory->size == 0) {
        // Nothing confirms it, so it counts only if there is no other.
        if (ends_file && !IsNested(*directory)) empty = directory;
      } else if (IsThere(*directory, ends_file) && !IsNested(*directory)) {
        WEFT_RETURN_IF_ERROR(status_);
        return *directory;
      }
    }
    WEFT_RETURN_IF_ERROR(status_);
    if (empty) return *empty;
    return absl::DataLossError("the archive is cut short or its directory is damaged");
  }

 private:
  std::string_view Bytes(uint64_t offset, uint64_t size) {
    if (offset >= file_size_) return {};
    const absl::StatusOr<std::string_view> bytes = read_(offset, size);
    status_.Update(bytes.status());
    return bytes.value_or("");
  }

  // The position of the zip64 record that belongs to the end record at `end`.
  std::optional<uint64_t> FindEnd64(uint64_t end) {
    if (end < kEnd64.size + kLocator64.size) return std::nullopt;
    const uint64_t stop = end - kLocator64.size;
    const std::string_view locator = Bytes(stop, kLocator64.size);
    if (!kLocator64.Starts(locator)) return std::nullopt;
    // The locator's offset may not count a prefix.
    for (const uint64_t at : {Load<uint64_t>(locator, 8), stop - kEnd64.size}) {
      const std::string_view record = Bytes(at, kEnd64.size);
      if (kEnd64.Starts(record) && at + 12 + Load<uint64_t>(record, 4) == stop) return at;
    }
    return std::nullopt;
  }

  // The directory lies just before its end records, whatever offset they give.
  std::optional<Directory> NamedBy(std::string_view end, uint64_t position) {
    uint64_t size = Load<uint32_t>(end, 12);
    uint64_t offset = Load<uint32_t>(end, 16);
    if (const std::optional<uint64_t> at = FindEnd64(position)) {
      const std::string_view record = Bytes(position = *at, kEnd64.size);
      if (!kEnd64.Starts(record)) return std::nullopt;
      size = Load<uint64_t>(record, 40);
      offset = Load<uint64_t>(record, 48);
    }
    if (size > position || offset > position - size) return std::nullopt;
    return Directory{position - size, size, position - size - offset};
  }

  bool IsThere(const Directory& directory, bool ends_file) {
    const std::string_view entry =
        Bytes(directory.start, std::min<uint64_t>(directory.size, kEntryHeader.size));
    if (!kEntryHeader.Starts(entry)) return false;
    const uint32_t offset = Load<uint32_t>(entry, 42);
    return ends_file || offset == UINT32_MAX ||
           kLocalHeader.Starts(Bytes(directory.prefix + offset, kLocalHeader.size));
  }

  // Whether the archive is an entry of another. A jar that is cut short must not pass for the last
  // library in it.
  bool IsNested(const Directory& directory) {
    constexpr size_t kBlockHeader = 5;  // Before bytes that deflate could not shrink.
    const uint64_t size = std::min(directory.prefix, kLongestField);
    const std::string_view before = Bytes(directory.prefix - size, size);
    for (size_t at = 0; (at = before.find(kLocalHeader.signature, at)) != before.npos; ++at) {
      const std::string_view header = before.substr(at);
      if (!kLocalHeader.Starts(header) || Load<uint16_t>(header, 26) == 0) continue;
      const size_t gap = Load<uint16_t>(header, 8) == kDeflated ? kBlockHeader : 0;
      if (LocalHeaderSize(header) + gap == header.size()) return true;
    }
    return false;
  }

  const uint64_t file_size_;
  const ReadZipBytes read_;
  absl::Status status_;  // Of the first read that failed.
};

}  // namespace

absl::StatusOr<Directory> FindDirectory(uint64_t file_size, ReadZipBytes read) {
  return DirectoryFinder(file_size, read).Find();
}

}  // namespace weft::classfile::zip
