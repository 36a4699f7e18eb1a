#ifndef WEFT_CLASSFILE_CONSTANT_POOL_H_
#define WEFT_CLASSFILE_CONSTANT_POOL_H_

#include <atomic>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/bytes.h"

namespace weft::classfile {

// JVMS 4.4.
enum class Tag : uint8_t {
  kNone = 0,
  kUtf8 = 1,
  kInteger = 3,
  kFloat = 4,
  kLong = 5,
  kDouble = 6,
  kClass = 7,
  kString = 8,
  kField = 9,
  kMethod = 10,
  kInterfaceMethod = 11,
  kNameAndType = 12,
  kMethodHandle = 15,
  kMethodType = 16,
  kDynamic = 17,
  kInvokeDynamic = 18,
  kModule = 19,
  kPackage = 20,
};

// JVMS 5.4.3.5.
inline constexpr uint8_t kRefInvokeStatic = 6;
inline constexpr uint8_t kRefNewInvokeSpecial = 8;

struct MemberRef {
  std::string_view owner;  // Empty for a dynamic constant or call site.
  std::string_view name;
  std::string_view descriptor;
};

struct MethodHandleRef {
  uint8_t kind = 0;
  MemberRef member;
};

// What a call's descriptor means for the operand stack.
struct CallSlots {
  uint32_t parameters : 28 = 0;  // Without the receiver.
  uint32_t result : 2 = 0;
  uint32_t gives_reference : 1 = 0;
  uint32_t known : 1 = 0;
};

// A class's constants, viewed in place. Constants are only ever appended, so every index in the
// class stays valid.
//
// The accessors are total: an index that is out of range or of another kind yields an empty value.
// Text is modified UTF-8, as in the file.
class ConstantPool {
 public:
  ConstantPool() = default;
  ConstantPool(ConstantPool&&) = default;
  ConstantPool& operator=(ConstantPool&&) = default;

  static absl::StatusOr<ConstantPool> Parse(ByteReader& in);
  void Write(std::string& out) const;

  size_t size() const { return entries_.size(); }
  Tag TagAt(uint32_t index) const {
    return index < size() ? Tag{LoadU1(entries_[index])} : Tag::kNone;
  }
  std::string_view Utf8(uint32_t index) const {
    if (TagAt(index) != Tag::kUtf8) return {};
    return {entries_[index] + 3, LoadU2(entries_[index] + 1)};
  }
  std::string_view ClassName(uint32_t index) const {
    return TagAt(index) == Tag::kClass ? Utf8(LoadU2(entries_[index] + 1)) : std::string_view();
  }
  // The text of a string constant.
  std::string_view String(uint32_t index) const {
    return TagAt(index) == Tag::kString ? Utf8(LoadU2(entries_[index] + 1)) : std::string_view();
  }
  // An int or a long.
  int64_t Integer(uint32_t index) const {
    if (TagAt(index) == Tag::kInteger) return static_cast<int32_t>(LoadU4(entries_[index] + 1));
    if (TagAt(index) != Tag::kLong) return 0;
    return static_cast<int64_t>(uint64_t{LoadU4(entries_[index] + 1)} << 32 |
                                LoadU4(entries_[index] + 5));
  }
  // A float or a double.
  double Real(uint32_t index) const {
    if (TagAt(index) == Tag::kFloat) return std::bit_cast<float>(LoadU4(entries_[index] + 1));
    if (TagAt(index) != Tag::kDouble) return 0;
    return std::bit_cast<double>(uint64_t{LoadU4(entries_[index] + 1)} << 32 |
                                 LoadU4(entries_[index] + 5));
  }
  // A field, method, dynamic constant or call site.
  MemberRef Member(uint32_t index) const;
  // The same as `Member(index).descriptor`, for which hot loops have no time.
  std::string_view Descriptor(uint32_t index) const {
    const uint16_t pair = NameAndTypeOf(index);
    return pair == 0 ? std::string_view() : Utf8(LoadU2(entries_[pair] + 3));
  }
  // Worked out once for each constant, whichever thread asks.
  CallSlots SlotsOfCall(uint32_t index) const {
    const CallSlots slots = index < call_slots_.size()
                                ? call_slots_[index].load(std::memory_order_relaxed)
                                : CallSlots();
    return slots.known ? slots : LearnSlotsOfCall(index);
  }
  MethodHandleRef MethodHandle(uint32_t index) const;
  // The position of a call site's entry in the BootstrapMethods attribute.
  uint16_t BootstrapOf(uint32_t index) const;

  // These return 0 once the pool is full; `overflowed()` then says so.
  uint16_t AddUtf8(std::string_view text);
  uint16_t AddInteger(int32_t value);
  uint16_t AddDouble(double value);
  uint16_t AddString(std::string_view text);
  uint16_t AddClass(std::string_view name);
  uint16_t AddField(const MemberRef& field);
  uint16_t AddMethod(const MemberRef& method);
  uint16_t AddStaticMethodHandle(const MemberRef& method);
  uint16_t AddInvokeDynamic(uint16_t bootstrap, std::string_view name, std::string_view descriptor);
  bool overflowed() const { return overflowed_; }

  // Changes a text for everything that refers to it.
  void ReplaceUtf8(uint16_t index, std::string_view text);

 private:
  // Of a member, a dynamic constant or a call site; otherwise 0.
  uint16_t NameAndTypeOf(uint32_t index) const {
    const Tag tag = TagAt(index);
    const bool has_owner = tag >= Tag::kField && tag <= Tag::kInterfaceMethod;
    if (!has_owner && tag != Tag::kDynamic && tag != Tag::kInvokeDynamic) return 0;
    const uint16_t pair = LoadU2(entries_[index] + 3);
    return TagAt(pair) == Tag::kNameAndType ? pair : 0;
  }

  CallSlots LearnSlotsOfCall(uint32_t index) const;

  uint16_t Add(std::string entry);
  uint16_t AddNamed(Tag tag, std::string_view text);
  uint16_t AddPair(Tag tag, uint16_t first, uint16_t second);
  uint16_t AddNameAndType(std::string_view name, std::string_view descriptor);

  // Stands at 0, and after a long or a double.
  static constexpr char kNoEntry[8] = {};

  std::vector<const char*> entries_ = {kNoEntry};  // Each from its tag on.
  // The bytes of the entries below `verbatim_count_`, which are still as in the file.
  std::string_view verbatim_;
  size_t verbatim_count_ = 0;
  mutable std::vector<std::atomic<CallSlots>> call_slots_;  // By constant.
  // Owns the new entries. The index is 0 for a replacement, which `Add` must not hand out.
  std::map<std::string, uint16_t, std::less<>> added_;
  bool overflowed_ = false;
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_CONSTANT_POOL_H_
