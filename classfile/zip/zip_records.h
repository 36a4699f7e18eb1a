#ifndef WEFT_CLASSFILE_ZIP_ZIP_RECORDS_H_
#define WEFT_CLASSFILE_ZIP_ZIP_RECORDS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace weft::classfile::zip {

// The fixed part of one kind of record.
struct Record {
  bool Starts(std::string_view bytes) const {
    return bytes.size() >= size && bytes.starts_with(signature);
  }

  std::string_view signature;
  size_t size = 0;
};

inline constexpr Record kLocalHeader = {"PK\3\4", 30};
inline constexpr Record kEntryHeader = {"PK\1\2", 46};
inline constexpr Record kEnd64 = {"PK\6\6", 56};
inline constexpr Record kLocator64 = {"PK\6\7", 20};
inline constexpr Record kEnd = {"PK\5\6", 22};

inline constexpr uint16_t kStored = 0;
inline constexpr uint16_t kDeflated = 8;

// The little-endian `T` at `at`, whose bounds the caller has checked.
template <typename T>
T Load(std::string_view bytes, size_t at) {
  uint64_t value = 0;
  for (size_t i = sizeof(T); i-- > 0;) value = value << 8 | static_cast<uint8_t>(bytes[at + i]);
  return static_cast<T>(value);
}

// With the name and the extra fields.
inline size_t LocalHeaderSize(std::string_view header) {
  return kLocalHeader.size + Load<uint16_t>(header, 26) + Load<uint16_t>(header, 28);
}

}  // namespace weft::classfile::zip

#endif  // WEFT_CLASSFILE_ZIP_ZIP_RECORDS_H_
