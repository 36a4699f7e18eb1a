#ifndef WEFT_WEAVER_RESOURCE_HOOKS_H_
#define WEFT_WEAVER_RESOURCE_HOOKS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/site.h"
#include "classfile/class_file.h"
#include "specs/config/resources.h"

namespace weft {

inline constexpr std::string_view kResourceHooks = "java/lang/WeftResources";

struct HookedClass {
  std::string bytes;  // Empty if no method was changed.
  std::vector<Skipped> skipped;
  // The entries with a release here that was hooked, and those with one that was not.
  std::vector<int> released;
  std::vector<int> unreleased;
};

// Has each method that an entry names tell `kResourceHooks` of it, with the entry's position: a
// release as it begins, and anything else as it returns. The calls are inside the method, so they
// see every caller.
HookedClass HookResources(classfile::ClassFile file, std::span<const ResourceEntry> entries);

}  // namespace weft

#endif  // WEFT_WEAVER_RESOURCE_HOOKS_H_
