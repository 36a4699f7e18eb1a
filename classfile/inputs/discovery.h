#ifndef WEFT_CLASSFILE_INPUTS_DISCOVERY_H_
#define WEFT_CLASSFILE_INPUTS_DISCOVERY_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/inputs/inputs.h"
#include "classfile/inputs/item.h"

namespace weft::classfile {

// Opens folders and archives, level by level, and returns the wanted classes and sources in
// class-path order. A folder or archive that cannot be opened is returned with its `status` set.
absl::StatusOr<std::vector<Item>> Discover(const std::vector<std::string>& paths, Wanted wanted,
                                           const InputLimits& limits);

// `status`, with `origin` in front of its message.
absl::Status At(std::string_view origin, const absl::Status& status);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_INPUTS_DISCOVERY_H_
