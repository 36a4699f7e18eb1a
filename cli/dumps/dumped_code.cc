#include "cli/dumps/dumped_code.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/holders/holder_code.h"
#include "base/files/files.h"
#include "base/parallel_for.h"
#include "classfile/descriptor.h"
#include "classfile/inputs/inputs.h"
#include "cli/common/code_origins.h"
#include "heap/class_names.h"

namespace weft {

std::vector<CodeOrigin> OriginsOf(const hprof::Process& process) {
  std::vector<CodeOrigin> origins;
  // A package that has classes from a file is that file's, whatever was generated in it.
  std::set<std::string_view> placed;
  for (auto origin = process.origins.rbegin(); origin != process.origins.rend(); ++origin) {
    std::vector<std::string> packages;
    for (const std::string_view name : origin->second) {
      const std::string_view package = classfile::PackageOf(heap::StableName(name));
      if (placed.insert(package).second) packages.push_back(classfile::JavaName(package));
    }
    origins.push_back({origin->first, std::move(packages)});
  }
  return origins;
}

void DumpedCode::Read(const hprof::Process& process, int64_t time_ms, heap::BoundTable& bounds) {
  // A folder may be a home folder, so it is never listed.
  std::set<std::string> files;
  std::set<std::string_view> names;
  for (const auto& [location, classes] : process.origins) {
    const std::string place = FileOfOrigin(location);
    const bool folder = IsFolder(place);
    bool found = location.empty();
    for (const std::string_view name : classes) {
      const bool is_new = known_.emplace(name).second;
      const std::string file = folder ? absl::StrCat(place, "/", name, ".class") : place;
      found |= !is_new || files.contains(file);
      if (!is_new || location.empty()) continue;
      names.insert(name);
      if (files.contains(file) || IsNewerThan(file, time_ms).value_or(true)) continue;
      files.insert(file);
      found = true;
    }
    complete_ &= found;
  }
  for (const std::string& file : files) {
    const auto inputs = classfile::ReadInputs({file}, classfile::Wanted::kClasses);
    complete_ &= inputs.ok();
    if (!inputs.ok()) continue;
    std::vector<HolderCode> facts(inputs->classes.size());
    ParallelFor(facts.size(), [&](size_t i) {
      const classfile::ClassFile& each = inputs->classes[i].file;
      if (names.contains(each.Name())) facts[i] = ReadHolderCode(each);
    });
    for (HolderCode& code : facts) {
      for (Bound& bound : code.bounds) bounds.Add(std::move(bound));
      adds_.insert(code.adds.begin(), code.adds.end());
    }
  }
}

}  // namespace weft
