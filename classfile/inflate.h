#ifndef WEFT_CLASSFILE_INFLATE_H_
#define WEFT_CLASSFILE_INFLATE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/status.h"

// Unpacks the bytes of a zip entry. It needs no libzip, which the agent may not link.
namespace weft::classfile {

// `target` has the size that the archive declares.
absl::Status Inflate(std::string_view packed, std::span<char> target);

absl::Status CheckCrc(std::string_view unpacked, uint32_t crc);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_INFLATE_H_
