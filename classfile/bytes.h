#ifndef WEFT_CLASSFILE_BYTES_H_
#define WEFT_CLASSFILE_BYTES_H_

#include <endian.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace weft::classfile {

// Big-endian reads from memory whose bounds the caller has checked.
inline uint8_t LoadU1(const char* at) { return static_cast<uint8_t>(*at); }
inline uint16_t LoadU2(const char* at) {
  uint16_t value = 0;
  std::memcpy(&value, at, sizeof value);
  return be16toh(value);
}
inline uint32_t LoadU4(const char* at) { return uint32_t{LoadU2(at)} << 16 | LoadU2(at + 2); }

inline void StoreU2(char* at, uint32_t value) {
  at[0] = static_cast<char>(value >> 8);
  at[1] = static_cast<char>(value);
}

inline void AppendU1(std::string& out, uint32_t value) { out.push_back(static_cast<char>(value)); }
inline void AppendU2(std::string& out, uint32_t value) {
  AppendU1(out, value >> 8);
  AppendU1(out, value);
}
inline void AppendU4(std::string& out, uint32_t value) {
  AppendU2(out, value >> 16);
  AppendU2(out, value);
}

// The one checked cursor. A read past the end fails it for good, and every later read yields zero,
// so a parser may read a whole structure and check `ok()` once.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  uint8_t U1() { return Has(1) ? LoadU1(Advance(1)) : 0; }
  uint16_t U2() { return Has(2) ? LoadU2(Advance(2)) : 0; }
  uint32_t U4() { return Has(4) ? LoadU4(Advance(4)) : 0; }
  std::string_view Take(size_t size) {
    return Has(size) ? std::string_view(Advance(size), size) : std::string_view();
  }

  void Fail() { ok_ = false; }
  bool ok() const { return ok_; }
  bool AtEnd() const { return position_ == bytes_.size(); }
  size_t position() const { return position_; }
  const char* cursor() const { return bytes_.data() + position_; }

 private:
  bool Has(size_t size) {
    if (size > bytes_.size() - position_) ok_ = false;
    return ok_;
  }
  const char* Advance(size_t size) {
    position_ += size;
    return cursor() - size;
  }

  std::string_view bytes_;
  size_t position_ = 0;
  bool ok_ = true;
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_BYTES_H_
