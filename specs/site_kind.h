#ifndef WEFT_SPECS_SITE_KIND_H_
#define WEFT_SPECS_SITE_KIND_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace weft {

// How a site creates its objects. `kIndirect` rows exist only at run time.
enum class SiteKind : uint8_t {
  kNew,
  kArray,
  kMultiArray,
  kLambda,
  kConcat,
  kBox,
  kClone,
  kReflect,
  kFactory,
  kIndirect,
};

inline constexpr std::array<std::string_view, 10> kSiteKindNames = {
    "new", "array", "multi-array", "lambda",  "concat",
    "box", "clone", "reflect",     "factory", "indirect"};

constexpr std::string_view Name(SiteKind kind) { return kSiteKindNames[static_cast<size_t>(kind)]; }

// The enumerator whose position in `names` holds `name`.
template <typename Enum, size_t N>
std::optional<Enum> EnumNamed(const std::array<std::string_view, N>& names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace weft

#endif  // WEFT_SPECS_SITE_KIND_H_
