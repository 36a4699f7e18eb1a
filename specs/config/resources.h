#ifndef WEFT_SPECS_CONFIG_RESOURCES_H_
#define WEFT_SPECS_CONFIG_RESOURCES_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "specs/config/site_pattern.h"

// What a program can leak, and the methods that acquire and release it.
namespace weft {

// A leak that takes several is filed under the first.
enum class Resource : uint8_t { kClassLoaders, kThreads, kDescriptors, kDirect, kNative, kHeap };

inline constexpr std::array<std::string_view, 6> kResourceNames = {
    "class_loaders", "threads", "descriptors", "direct", "native", "heap"};

constexpr std::string_view Name(Resource resource) {
  return kResourceNames[static_cast<size_t>(resource)];
}

// The others are counted.
constexpr bool IsInBytes(Resource resource) { return resource >= Resource::kDirect; }

inline constexpr size_t kMostResourceEntries = 200;

// A value that a method has.
struct Operand {
  enum Kind : uint8_t { kUnstated, kThis, kResult, kArgument, kField };

  Kind kind = kUnstated;
  int argument = 0;   // From 0.
  std::string field;  // Of `this`.
};

struct ResourceMethod {
  enum Role : uint8_t {
    kAcquires,
    kReleases,
    kOwns,   // What is acquired while it runs belongs to its handle.
    kMakes,  // It makes such an owner.
  };

  Role role = kAcquires;
  // In the class file's form, as in `Wrapper`.
  std::string owner;
  std::string name;
  std::string parameters;
};

// One `[[resource]]` table. docs/specs.md describes its keys.
struct ResourceEntry {
  bool Has(ResourceMethod::Role role) const {
    return std::ranges::count(methods, role, &ResourceMethod::role) > 0;
  }

  std::string origin;    // `file:line`.
  bool shipped = false;  // It may name methods that this JDK or library lacks.
  Resource resource = Resource::kHeap;
  std::string kind;
  std::vector<ResourceMethod> methods;
  Operand handle;
  Operand key;
  Operand bytes;
  std::vector<std::string> types;      // Globs over the classes of handles. Empty: all.
  std::vector<std::string> collected;  // Likewise. Empty: none.
  std::vector<std::string> sizes;      // Fields of an owner.
  bool capped = false;
  std::vector<SitePattern> stock;
  std::vector<SitePattern> except;
};

}  // namespace weft

#endif  // WEFT_SPECS_CONFIG_RESOURCES_H_
