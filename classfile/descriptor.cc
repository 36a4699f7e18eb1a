#include "classfile/descriptor.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "absl/strings/str_cat.h"

namespace weft::classfile {
namespace {

// Calls `visit` with each parameter's descriptor, and returns the result's.
template <typename Visit>
std::string_view VisitParameters(std::string_view descriptor, Visit visit) {
  for (size_t start = 1, at = 1; at < descriptor.size(); ++at) {
    if (descriptor[at] == ')') return descriptor.substr(at + 1);
    if (descriptor[at] == '[') continue;
    if (descriptor[at] == 'L') at = descriptor.find(';', at);
    if (at == std::string_view::npos) break;
    visit(descriptor.substr(start, at + 1 - start));
    start = at + 1;
  }
  return {};
}

std::string_view PrimitiveName(std::string_view type) {
  static constexpr std::string_view kCodes = "ZCFDBSIJ";
  static constexpr std::array<std::string_view, 8> kNames = {"boolean", "char",  "float", "double",
                                                             "byte",    "short", "int",   "long"};
  const size_t position = type.size() == 1 ? kCodes.find(type) : std::string_view::npos;
  return position == std::string_view::npos ? type : kNames[position];
}

bool IsAscii(std::string_view text) {
  uint64_t bits = 0;
  for (; text.size() >= sizeof bits; text.remove_prefix(sizeof bits)) {
    uint64_t word = 0;
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const uint8_t c : text) bits |= c;
  return (bits & 0x8080808080808080) == 0;
}

constexpr char32_t kReplacement = 0xFFFD;

// Removes one UTF-16 unit from the front of `text`.
char32_t TakeUnit(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC0 || lead >= 0xF0) return kReplacement;
  char32_t unit = lead & (lead < 0xE0 ? 0x1F : 0x0F);
  for (int more = lead < 0xE0 ? 1 : 2; more > 0; --more) {
    if (text.empty() || (text.front() & 0xC0) != 0x80) return kReplacement;
    unit = unit << 6 | (text.front() & 0x3F);
    text.remove_prefix(1);
  }
  return unit;
}

char32_t TakeCodePoint(std::string_view& text) {
  const char32_t unit = TakeUnit(text);
  if (unit < 0xD800 || unit > 0xDFFF) return unit;
  std::string_view rest = text;
  const char32_t low = rest.empty() ? 0 : TakeUnit(rest);
  if (unit >= 0xDC00 || low < 0xDC00 || low > 0xDFFF) return kReplacement;
  text = rest;
  return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
}

}  // namespace

absl::InlinedVector<std::string_view, 8> ParameterTypes(std::string_view method_descriptor) {
  absl::InlinedVector<std::string_view, 8> types;
  VisitParameters(method_descriptor, [&](std::string_view type) { types.push_back(type); });
  return types;
}

CallShape ShapeOf(std::string_view method_descriptor) {
  int slots = 0;
  const std::string_view result =
      VisitParameters(method_descriptor, [&](std::string_view type) { slots += SlotsOf(type); });
  return {slots, result};
}

std::string_view ClassNameOf(std::string_view type) {
  return type.size() > 2 && type.front() == 'L' ? type.substr(1, type.size() - 2) : type;
}

std::string DescriptorOf(std::string_view class_name) {
  return class_name.starts_with('[') ? std::string(class_name) : absl::StrCat("L", class_name, ";");
}

std::string_view PackageOf(std::string_view class_name) {
  const size_t slash = class_name.rfind('/');
  return class_name.substr(0, slash == class_name.npos ? 0 : slash);
}

std::string_view PrimitiveArrayType(int operand) {
  static constexpr std::string_view kTypes = "[Z[C[F[D[B[S[I[J";
  if (operand < 4 || operand > 11) return {};
  return kTypes.substr(2 * static_cast<size_t>(operand - 4), 2);
}

std::string ToUtf8(std::string_view modified) {
  if (IsAscii(modified)) return std::string(modified);
  std::string out;
  while (!modified.empty()) utf8::append(TakeCodePoint(modified), out);
  return out;
}

std::string ToModifiedUtf8(std::string_view text) {
  std::string modified;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto bits = [&](size_t i, uint32_t mask) {
      return static_cast<uint8_t>(text[at + i]) & mask;
    };
    if (text[at] == '\0') {
      modified += "\xC0\x80";
    } else if (bits(0, 0xF8) == 0xF0 && at + 3 < text.size()) {
      const uint32_t code =
          (bits(0, 7) << 18 | bits(1, 63) << 12 | bits(2, 63) << 6 | bits(3, 63)) - 0x10000;
      for (const uint32_t half : {0xD800 | code >> 10, 0xDC00 | (code & 0x3FF)}) {
        modified += {'\xED', static_cast<char>(0x80 | (half >> 6 & 63)),
                     static_cast<char>(0x80 | (half & 63))};
      }
      at += 3;
    } else {
      modified += text[at];
    }
  }
  return modified;
}

std::string JavaName(std::string_view class_name) {
  const size_t dimensions = std::min(class_name.find_first_not_of('['), class_name.size());
  std::string_view element = class_name.substr(dimensions);
  if (dimensions > 0) {
    element = element.starts_with('L') ? ClassNameOf(element) : PrimitiveName(element);
  }
  std::string name = ToUtf8(element);
  for (char& c : name) c = c == '/' ? '.' : c;
  for (size_t i = 0; i < dimensions; ++i) name += "[]";
  return name;
}

std::string JavaType(std::string_view descriptor) {
  // Class constants name only arrays by their descriptors.
  const std::string array = JavaName(std::string("[").append(descriptor));
  return array.substr(0, array.rfind("[]"));
}

}  // namespace weft::classfile
