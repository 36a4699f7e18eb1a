#ifndef WEFT_WEAVER_WEAVER_H_
#define WEFT_WEAVER_WEAVER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/site.h"
#include "classfile/class_file.h"
#include "weaver/classes/woven_class.h"
#include "weaver/plan.h"

namespace weft {

// HotSpot interprets a longer method for ever.
inline constexpr uint32_t kLongestCompiledMethod = 8000;

struct WeaveOptions {
  uint32_t first_id = 0;  // The plan's ids are counted up from here.
  // Leaves a method unwoven rather than let it outgrow `kLongestCompiledMethod`.
  bool keep_compilable = false;
};

struct WeaveResult {
  std::string bytes;  // Empty if the class is to stay as it was.
  WovenClass woven;
  std::vector<Skipped> skipped;  // The plan's too.
};

// Carries out a plan that was made for `file`. A method that cannot take its probes stays as it
// was, and is listed.
WeaveResult Weave(classfile::ClassFile file, ClassPlan plan, const WeaveOptions& options);

// Whether the class already calls Weft's hooks.
bool IsWoven(const classfile::ClassFile& file);

}  // namespace weft

#endif  // WEFT_WEAVER_WEAVER_H_
