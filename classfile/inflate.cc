#include "classfile/inflate.h"

#include <libdeflate.h>

#include <memory>

namespace weft::classfile {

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

absl::Status CheckCrc(std::string_view unpacked, uint32_t crc) {
  if (libdeflate_crc32(0, unpacked.data(), unpacked.size()) == crc) return absl::OkStatus();
  return absl::DataLossError("its CRC does not match: the entry is damaged");
}

}  // namespace weft::classfile
