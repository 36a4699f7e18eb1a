#ifndef WEFT_ANALYSIS_FIELDS_DECLARERS_H_
#define WEFT_ANALYSIS_FIELDS_DECLARERS_H_

#include <set>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "classfile/class_file.h"

namespace weft {

// The classes under analysis, by name.
using Versions = absl::flat_hash_map<std::string_view, std::vector<const classfile::ClassFile*>>;

Versions VersionsOf(const std::vector<const classfile::ClassFile*>& classes);

// Those of them that declare a field, by JVMS 5.4.3.2. There are several only where versions of a
// class disagree.
std::set<std::string_view> Declarers(const classfile::MemberRef& field, const Versions& versions);

}  // namespace weft

#endif  // WEFT_ANALYSIS_FIELDS_DECLARERS_H_
