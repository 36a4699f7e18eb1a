#ifndef WEFT_HEAP_HPROF_RECORDS_FORMAT_H_
#define WEFT_HEAP_HPROF_RECORDS_FORMAT_H_

// The HPROF binary format, as HotSpot's heapDumper.cpp describes it. After a header come records,
// each with a tag, a time and a length. Those of the heap hold records of their own, which have no
// length. Numbers are big-endian, and an object's id is its address.

#include <endian.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace weft::hprof {

inline constexpr std::string_view kMagic = "JAVA PROFILE ";
inline constexpr size_t kHeaderBytes = 31;

enum HeapTag : uint8_t {
  kJniGlobal = 0x01,
  kJniLocal = 0x02,
  kJavaFrame = 0x03,
  kNativeStack = 0x04,
  kStickyClass = 0x05,
  kThreadBlock = 0x06,
  kMonitor = 0x07,
  kThread = 0x08,
  kClass = 0x20,
  kInstance = 0x21,
  kObjectArray = 0x22,
  kPrimitiveArray = 0x23,
  kUnknownRoot = 0xFF,
};

// The types of values, by their numbers.
inline constexpr std::string_view kTypeLetters = "??L?ZCFDBSIJ";
inline constexpr uint8_t kObject = 2;
inline constexpr uint8_t kByte = 8;
inline constexpr uint8_t kInt = 10;
inline constexpr uint8_t kLong = 11;

constexpr bool IsPrimitive(uint8_t type) { return type >= 4 && type <= kLong; }
constexpr uint32_t PrimitiveBytes(uint8_t type) { return 1U << (type & 3); }

inline absl::Status Damaged(uint64_t offset, const auto&... words) {
  return absl::DataLossError(absl::StrCat("damaged at offset ", offset, ": ", words...));
}

// A dump's bytes. Offsets are not checked here.
struct Bytes {
  template <typename T>
  T Raw(uint64_t at) const {
    T value;
    std::memcpy(&value, all.data() + at, sizeof value);
    return value;
  }
  uint32_t U4(uint64_t at) const { return be32toh(Raw<uint32_t>(at)); }
  uint64_t U8(uint64_t at) const { return be64toh(Raw<uint64_t>(at)); }
  uint64_t Id(uint64_t at) const { return id_bytes == 8 ? U8(at) : U4(at); }
  uint32_t SizeOf(uint8_t type) const { return type == kObject ? id_bytes : PrimitiveBytes(type); }

  std::string_view all;
  uint32_t id_bytes = 8;
};

// Reads a part of a dump in order. Past its end, it gives zeros and is `spent`.
class Cursor {
 public:
  Cursor(const Bytes& bytes, uint64_t at, uint64_t end) : bytes_(bytes), at_(at), end_(end) {}

  uint64_t at() const { return at_; }
  uint64_t end() const { return end_; }
  bool spent() const { return at_ > end_; }
  bool Skip(uint64_t count) { return (at_ += count) <= end_; }
  uint8_t U1() { return Skip(1) ? bytes_.Raw<uint8_t>(at_ - 1) : 0; }
  uint16_t U2() { return Skip(2) ? be16toh(bytes_.Raw<uint16_t>(at_ - 2)) : 0; }
  uint32_t U4() { return Skip(4) ? bytes_.U4(at_ - 4) : 0; }
  uint64_t U8() { return Skip(8) ? bytes_.U8(at_ - 8) : 0; }
  uint64_t Id() { return bytes_.id_bytes == 8 ? U8() : U4(); }
  const Bytes& bytes() const { return bytes_; }

 private:
  const Bytes bytes_;
  uint64_t at_;
  uint64_t end_;
};

// An instance or an array.
struct ObjectRecord {
  uint64_t offset = 0;
  uint64_t id = 0;
  uint64_t class_id = 0;  // For an array of primitives, their type.
  uint32_t length = 0;    // An array's elements, or an instance's bytes.
  HeapTag tag = kInstance;
  // Its values. A dump may end within an array's.
  uint64_t first = 0;
  uint64_t end = 0;
};

constexpr bool IsObject(uint8_t tag) { return tag >= kInstance && tag <= kPrimitiveArray; }

// `in` is just after the tag. False if the type of an array is unknown.
[[gnu::always_inline]] inline bool ReadObject(HeapTag tag, Cursor& in, ObjectRecord& object) {
  object.offset = in.at() - 1;
  object.tag = tag;
  object.id = in.Id();
  in.Skip(4);
  uint64_t each = 1;
  if (tag == kInstance) {
    object.class_id = in.Id();
    object.length = in.U4();
  } else if (tag == kObjectArray) {
    object.length = in.U4();
    object.class_id = in.Id();
    each = in.bytes().id_bytes;
  } else {
    object.length = in.U4();
    object.class_id = in.U1();
    each = PrimitiveBytes(object.class_id);
  }
  object.first = in.at();
  in.Skip(each * object.length);
  object.end = std::min(in.at(), in.end());
  return tag != kPrimitiveArray || IsPrimitive(object.class_id) || object.first > in.end();
}

struct FieldRecord {
  uint64_t name = 0;  // The id of a string.
  uint8_t type = 0;
  uint64_t value = 0;  // Of a static that is an object, an `int` or a `long`.
};

struct ClassRecord {
  uint64_t offset = 0;
  uint64_t id = 0;
  uint64_t super = 0;
  uint64_t loader = 0;
  uint64_t signers = 0;
  uint64_t domain = 0;
  std::vector<FieldRecord> statics;
  std::vector<FieldRecord> fields;  // In the order of an instance's values, which start with these.
};

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_RECORDS_FORMAT_H_
