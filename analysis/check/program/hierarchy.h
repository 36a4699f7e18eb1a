#ifndef WEFT_ANALYSIS_CHECK_PROGRAM_HIERARCHY_H_
#define WEFT_ANALYSIS_CHECK_PROGRAM_HIERARCHY_H_

#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "classfile/class_file.h"

namespace weft::check {

inline constexpr std::string_view kObject = "java/lang/Object";
inline constexpr std::string_view kString = "java/lang/String";
// To `cameFrom`, every reading of the time is from this class.
inline constexpr std::string_view kClock = "java/time/Clock";
// A view of any collection that may change while it is iterated is from this one.
inline constexpr std::string_view kConcurrent = "java/util/concurrent/ConcurrentMap";
// And a text that was joined from others is from this one.
inline constexpr std::string_view kJoined = "java/lang/StringBuilder";

using TypeList = std::vector<std::string_view>;

// Whether the class is the JDK's, by its name.
bool IsJdk(std::string_view type);

// The checked exceptions that some overload of a JDK class's method declares.
TypeList JdkThrows(std::string_view type, std::string_view method);

// Subtyping among the given classes and the JDK's. Types are written as `a/B$C`.
class Hierarchy {
 public:
  explicit Hierarchy(std::span<const classfile::ClassFile* const> classes);

  // Without `type` and `Object`; superclasses come first, the nearest leading.
  std::span<const std::string_view> Ancestors(std::string_view type) const;
  bool IsSubtype(std::string_view type, std::string_view of) const;
  // Maps too.
  bool IsCollection(std::string_view type) const {
    return IsSubtype(type, "java/util/Collection") || IsSubtype(type, "java/util/Map");
  }
  bool Has(std::string_view type) const { return types_.contains(type); }
  // Whether all of the type's ancestors are known, so that "not a subtype" can be trusted.
  bool IsComplete(std::string_view type) const;

 private:
  struct Type {
    std::vector<std::string_view> parents;
    std::vector<std::string_view> ancestors;
    bool complete = true;
  };

  void AddAncestors(const Type& from, Type& type, int depth) const;

  absl::flat_hash_map<std::string_view, Type> types_;
  // Those that the table covers. A type of theirs that it leaves out has no supertype.
  absl::flat_hash_set<std::string_view> packages_ = {"java/lang/constant"};
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_PROGRAM_HIERARCHY_H_
