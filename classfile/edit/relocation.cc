#include "classfile/edit/relocation.h"

#include <utility>

#include "classfile/bytes.h"

namespace weft::classfile {
namespace {

// The target types of JVMS table 4.7.20-B.
constexpr uint8_t kLocalVariable = 0x40;
constexpr uint8_t kResourceVariable = 0x41;
constexpr uint8_t kExceptionParameter = 0x42;
constexpr uint8_t kCast = 0x47;  // From here on, a type argument's index follows the offset.
constexpr uint8_t kLastTarget = 0x4B;

constexpr int kMaxAnnotationDepth = 64;

// Reads an attribute, and patches the offsets it meets in a copy.
class Patcher {
 public:
  Patcher(std::string_view data, const Code& code, const Layout& layout)
      : in_(data), out_(data), code_(code), layout_(layout) {}

  template <void (Patcher::*kEntry)()>
  std::optional<std::string> Table() && {
    for (int left = in_.U2(); left > 0 && in_.ok(); --left) (this->*kEntry)();
    if (!in_.ok()) return std::nullopt;
    return std::move(out_);
  }

  void Line() {
    Patch(layout_.start[code_.IndexAt(in_.U2())]);
    in_.U2();
  }

  void Variable() {
    Range();
    in_.Take(6);
  }

  void TypeAnnotation() {
    const uint8_t target = in_.U1();
    if (target == kLocalVariable || target == kResourceVariable) {
      for (int left = in_.U2(); left > 0 && in_.ok(); --left) {
        Range();
        in_.U2();
      }
    } else if (target == kExceptionParameter) {
      in_.U2();
    } else if (target > kExceptionParameter && target <= kLastTarget) {
      Patch(layout_.own[code_.IndexAt(in_.U2())]);
      if (target >= kCast) in_.U1();
    } else {
      in_.Fail();
    }
    in_.Take(size_t{2} * in_.U1());  // The type path.
    SkipAnnotation(0);
  }

 private:
  // Overwrites the two bytes just read.
  void Patch(uint32_t value) {
    if (in_.ok()) StoreU2(&out_[in_.position() - 2], value);
  }

  void Range() {
    const uint32_t old_start = in_.U2();
    const uint32_t start = layout_.start[code_.IndexAt(old_start)];
    Patch(start);
    Patch(layout_.start[code_.IndexAt(old_start + in_.U2())] - start);
  }

  void SkipAnnotation(int depth) {
    in_.U2();
    for (int left = in_.U2(); left > 0 && in_.ok(); --left) {
      in_.U2();
      SkipElement(depth + 1);
    }
  }

  void SkipElement(int depth) {
    if (depth > kMaxAnnotationDepth) in_.Fail();
    const uint8_t tag = in_.U1();
    if (tag == '@') {
      SkipAnnotation(depth);
    } else if (tag == '[') {
      for (int left = in_.U2(); left > 0 && in_.ok(); --left) SkipElement(depth + 1);
    } else {
      in_.Take(tag == 'e' ? 4 : 2);
    }
  }

  ByteReader in_;
  std::string out_;
  const Code& code_;
  const Layout& layout_;
};

}  // namespace

std::optional<std::string> Relocate(std::string_view name, std::string_view data, const Code& code,
                                    const Layout& layout) {
  Patcher patcher(data, code, layout);
  if (name == "LineNumberTable") return std::move(patcher).Table<&Patcher::Line>();
  if (name == "LocalVariableTable" || name == "LocalVariableTypeTable") {
    return std::move(patcher).Table<&Patcher::Variable>();
  }
  if (name == "RuntimeVisibleTypeAnnotations" || name == "RuntimeInvisibleTypeAnnotations") {
    return std::move(patcher).Table<&Patcher::TypeAnnotation>();
  }
  return std::nullopt;
}

}  // namespace weft::classfile
