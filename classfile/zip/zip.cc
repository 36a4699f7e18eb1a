#include "classfile/zip/zip.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "base/status_macros.h"
#include "classfile/zip/zip_directory.h"
#include "classfile/zip/zip_records.h"

namespace weft::classfile {
namespace {

using zip::Load;

// The zip64 extra field has those of these numbers that are too large for the header, in order.
void Widen(std::string_view extras, ZipEntry& entry) {
  constexpr uint16_t kZip64Field = 1;
  while (extras.size() >= 4) {
    std::string_view field = extras.substr(4, Load<uint16_t>(extras, 2));
    const bool is_zip64 = Load<uint16_t>(extras, 0) == kZip64Field;
    extras.remove_prefix(4 + field.size());
    if (!is_zip64) continue;
    for (uint64_t* number : {&entry.size, &entry.packed_size, &entry.offset}) {
      if (*number != UINT32_MAX || field.size() < 8) continue;
      *number = Load<uint64_t>(field, 0);
      field.remove_prefix(8);
    }
  }
}

absl::Status Inflate(std::string_view packed, std::span<char> target) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (inflater == nullptr) return absl::ResourceExhaustedError("out of memory");
  switch (libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), target.data(),
                                        target.size(), nullptr)) {
    case LIBDEFLATE_SUCCESS:
      return absl::OkStatus();
    case LIBDEFLATE_BAD_DATA:
      return absl::DataLossError("its compressed data is damaged");
    default:
      return absl::DataLossError("it does not unpack to the size that the archive declares");
  }
}

}  // namespace

absl::StatusOr<std::vector<ZipEntry>> ListZip(uint64_t file_size, ReadZipBytes read) {
  WEFT_ASSIGN_OR_RETURN(const zip::Directory directory, zip::FindDirectory(file_size, read));
  WEFT_ASSIGN_OR_RETURN(std::string_view rest, read(directory.start, directory.size));
  std::vector<ZipEntry> entries;
  while (zip::kEntryHeader.Starts(rest)) {
    const size_t name_size = Load<uint16_t>(rest, 28);
    const size_t extras_size = Load<uint16_t>(rest, 30);
    const size_t size = zip::kEntryHeader.size + name_size + extras_size + Load<uint16_t>(rest, 32);
    if (size > rest.size()) break;
    entries.push_back({.name = std::string(rest.substr(zip::kEntryHeader.size, name_size)),
                       .flags = Load<uint16_t>(rest, 8),
                       .method = Load<uint16_t>(rest, 10),
                       .crc = Load<uint32_t>(rest, 16),
                       .packed_size = Load<uint32_t>(rest, 20),
                       .size = Load<uint32_t>(rest, 24),
                       .offset = Load<uint32_t>(rest, 42)});
    ZipEntry& entry = entries.back();
    Widen(rest.substr(zip::kEntryHeader.size + name_size, extras_size), entry);
    entry.offset = std::min(entry.offset, file_size) + directory.prefix;
    rest.remove_prefix(size);
  }
  if (!rest.empty()) return absl::DataLossError("the archive's directory is damaged");
  return entries;
}

absl::Status Unzip(const ZipEntry& entry, ReadZipBytes read, std::span<char> target) {
  constexpr uint16_t kEncrypted = 1;
  if ((entry.flags & kEncrypted) != 0) return absl::DataLossError("it is encrypted");
  if (entry.method != zip::kStored && entry.method != zip::kDeflated) {
    return absl::DataLossError("it is compressed by a method other than deflate");
  }
  WEFT_ASSIGN_OR_RETURN(const std::string_view header, read(entry.offset, zip::kLocalHeader.size));
  if (!zip::kLocalHeader.Starts(header)) return absl::DataLossError("its header is damaged");
  WEFT_ASSIGN_OR_RETURN(const std::string_view packed,
                        read(entry.offset + zip::LocalHeaderSize(header), entry.packed_size));
  if (entry.method == zip::kDeflated) {
    WEFT_RETURN_IF_ERROR(Inflate(packed, target));
  } else if (packed.size() == target.size()) {
    std::ranges::copy(packed, target.begin());
  } else {
    return absl::DataLossError("it does not have the size that the archive declares");
  }
  if (libdeflate_crc32(0, target.data(), target.size()) == entry.crc) return absl::OkStatus();
  return absl::DataLossError("its CRC does not match: the entry is damaged");
}

}  // namespace weft::classfile
