#ifndef WEFT_VERDICT_SERIES_OWNERSHIP_H_
#define WEFT_VERDICT_SERIES_OWNERSHIP_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "capture/capture.h"

namespace weft::verdict {

// How surely some code is the user's own, from the least.
enum class Rank : uint8_t {
  kJdk,
  kLibrary,   // In a jar of a package manager's, or in a package that `--exclude` names.
  kOtherJar,  // In any other.
  kMain,      // In the packages around the main class.
  kOwn,       // In a folder, a script or a web application's classes, or in the packages around.
  kIncluded,  // By `--include`.
};

inline std::string_view PackageOf(std::string_view class_name) {
  const size_t dot = class_name.rfind('.');
  return class_name.substr(0, dot == class_name.npos ? 0 : dot);
}

// Tells the application from its libraries, by where their classes came from.
class Ownership {
 public:
  explicit Ownership(const Capture& capture);

  Rank OfClass(std::string_view class_name) const;
  // Of the class that declares `a.B.field`.
  Rank OfField(std::string_view field) const { return OfClass(field.substr(0, field.rfind('.'))); }
  bool IsApplication(Rank rank) const { return rank >= application_; }

 private:
  const std::vector<std::string>& include_;
  absl::flat_hash_map<std::string_view, Rank> by_package_;
  Rank application_ = Rank::kLibrary;
};

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_SERIES_OWNERSHIP_H_
