#include "classfile/inputs/zip_archive.h"

#include <zip.h>

#include <new>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "classfile/inflate.h"

namespace weft::classfile {
namespace {

constexpr std::string_view kLocalHeader = "PK\3\4";

absl::Status ToStatus(zip_error_t* error) {
  if (zip_error_code_zip(error) == ZIP_ER_MEMORY) {
    return absl::ResourceExhaustedError("out of memory");
  }
  return absl::DataLossError(zip_error_strerror(error));
}

absl::StatusOr<zip_t*> OpenDirectory(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  const absl::Cleanup finish = [&] { zip_error_fini(&error); };
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  if (source == nullptr) return ToStatus(&error);
  if (zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, &error)) return archive;
  zip_source_free(source);
  return ToStatus(&error);
}

}  // namespace

absl::StatusOr<std::shared_ptr<ZipArchive>> ZipArchive::Open(Contents contents) {
  const std::string_view bytes = contents.View();
  absl::StatusOr<zip_t*> archive = OpenDirectory(bytes);
  if (absl::IsDataLoss(archive.status())) {
    const size_t start = bytes.find(kLocalHeader);
    if (start == std::string_view::npos) {
      return absl::DataLossError("not a class file, a Java source or a zip archive such as a jar");
    }
    if (start > 0) archive = OpenDirectory(bytes.substr(start));
  }
  if (absl::IsDataLoss(archive.status())) {
    return absl::DataLossError(absl::StrCat(
        "the archive is cut short or its directory is damaged (", archive.status().message(), ")"));
  }
  if (!archive.ok()) return archive.status();
  return std::make_shared<ZipArchive>(std::move(contents), *archive);
}

ZipArchive::ZipArchive(Contents contents, zip* archive)
    : contents_(std::move(contents)), archive_(archive) {
  entries_.resize(zip_get_num_entries(archive_, 0));
  for (uint64_t i = 0; i < entries_.size(); ++i) {
    zip_stat_t stat;
    // Java takes every name as UTF-8, whatever the entry's flag says.
    if (zip_stat_index(archive_, i, ZIP_FL_ENC_RAW, &stat) != 0) continue;
    entries_[i] = {stat.name,      i,        stat.size,
                   stat.comp_size, stat.crc, stat.comp_method == ZIP_CM_DEFLATE};
  }
}

ZipArchive::~ZipArchive() { zip_discard(archive_); }

absl::Status ZipArchive::Copy(uint64_t index, uint32_t flags, std::span<char> target) {
  const std::lock_guard lock(mutex_);
  zip_file_t* file = zip_fopen_index(archive_, index, flags);
  if (file == nullptr) return ToStatus(zip_get_error(archive_));
  const absl::Cleanup closer = [file] { zip_fclose(file); };
  const zip_int64_t count = zip_fread(file, target.data(), target.size());
  if (count < 0) return ToStatus(zip_file_get_error(file));
  if (std::cmp_less(count, target.size())) return absl::DataLossError("it is cut short");
  return absl::OkStatus();
}

absl::StatusOr<Contents> ZipArchive::Extract(const Entry& entry) {
  WEFT_ASSIGN_OR_RETURN(Contents contents, Contents::Allocate(entry.size));
  if (entry.deflated) {
    const std::unique_ptr<char[]> packed(new (std::nothrow) char[entry.packed_size]);
    if (packed == nullptr) return absl::ResourceExhaustedError("out of memory");
    WEFT_RETURN_IF_ERROR(Copy(entry.index, ZIP_FL_COMPRESSED, {packed.get(), entry.packed_size}));
    WEFT_RETURN_IF_ERROR(Inflate({packed.get(), entry.packed_size}, {contents.Data(), entry.size}));
  } else {
    WEFT_RETURN_IF_ERROR(Copy(entry.index, 0, {contents.Data(), entry.size}));
  }
  WEFT_RETURN_IF_ERROR(CheckCrc(contents.View(), entry.crc));
  return contents;
}

}  // namespace weft::classfile
