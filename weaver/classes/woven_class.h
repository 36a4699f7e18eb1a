#ifndef WEFT_WEAVER_CLASSES_WOVEN_CLASS_H_
#define WEFT_WEAVER_CLASSES_WOVEN_CLASS_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/site.h"
#include "classfile/inlined_lines.h"
#include "specs/site_kind.h"
#include "weaver/classes/woven_guard.h"

namespace weft {

// Which hook a site calls. weaver/classes/hooks.h describes each.
enum class Probe : uint8_t {
  kObject,
  kArray,
  kMultiArray,
  kValue,
  kResult,
  kConstructorReference,
};

// All text in these three is in the class file's form.
struct WovenSite {
  uint32_t id = 0;
  SiteKind kind = SiteKind::kNew;
  Probe probe = Probe::kObject;
  Escape escape = Escape::kUnknown;  // From metadata.
  uint8_t ids = 1;                   // A multi-array has one for each dimension.
  uint16_t bci = 0;
  uint16_t woven_bci = 0;
  std::optional<int> line;
  std::string type;
  // For a virtual call, its name and descriptor, run together: only the receiver's class tells
  // whether it reaches a method of the wrapper table.
  std::string virtual_call;
};

struct WovenMethod {
  std::string name;
  std::string descriptor;
  uint32_t code_length = 0;  // After weaving.
  uint16_t position = 0;     // In its class.
  std::vector<WovenSite> sites;
  std::vector<guards::WovenGuard> guards;
  std::vector<uint16_t> hook_calls;  // Where the probes' own calls stand.
};

struct WovenClass {
  std::string name;
  std::vector<WovenMethod> methods;  // Those that gained a probe or a guard.
  int guards_removed = 0;
  std::set<uint32_t> unguarded_rules;  // Those that have a call here which could not be guarded.
  classfile::InlinedLines inlined_lines;
};

}  // namespace weft

#endif  // WEFT_WEAVER_CLASSES_WOVEN_CLASS_H_
