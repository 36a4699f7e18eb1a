#ifndef WEFT_CLASSFILE_STACK_MAP_H_
#define WEFT_CLASSFILE_STACK_MAP_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

// The StackMapTable attribute, JVMS 4.7.4.
namespace weft::classfile {

struct VerificationType {
  enum Kind : uint8_t {
    kTop,
    kInteger,
    kFloat,
    kDouble,
    kLong,
    kNull,
    kUninitializedThis,
    kObject,
    kUninitialized,
  };

  bool IsWide() const { return kind == kLong || kind == kDouble; }
  bool operator==(const VerificationType&) const = default;

  Kind kind = kTop;
  uint16_t data = 0;  // An object's class constant, or the offset of the `new` that made it.
};

// A frame in the form it was written in, with an absolute offset. A long is one entry.
struct Frame {
  enum Form : uint8_t { kSame, kChop, kAppend, kFull };

  uint32_t offset = 0;
  Form form = kSame;
  uint8_t chopped = 0;
  std::vector<VerificationType> locals;  // All of them, or those appended.
  std::vector<VerificationType> stack;
};

absl::StatusOr<std::vector<Frame>> ReadStackMap(std::string_view data);
// The offsets must ascend strictly.
std::string WriteStackMap(const std::vector<Frame>& frames);
// Both in one pass, which keeps no frame. `edit` must leave the offsets ascending.
absl::StatusOr<std::string> EditStackMap(std::string_view data,
                                         absl::FunctionRef<void(Frame&)> edit);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_STACK_MAP_H_
