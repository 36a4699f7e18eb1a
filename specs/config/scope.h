#ifndef WEFT_SPECS_CONFIG_SCOPE_H_
#define WEFT_SPECS_CONFIG_SCOPE_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "specs/config/config.h"

namespace weft {

// Which of the classes that are not the JDK's own are woven. Safe to query from many threads.
class Scope {
 public:
  // Lists the sources under MemDefender's roots, if the config has any.
  static absl::StatusOr<Scope> Create(const Config& config);

  // `class_name` is a binary name; `source_file` is its SourceFile attribute, or empty.
  bool Contains(std::string_view class_name, std::string_view source_file) const;

 private:
  std::vector<std::string> include_;
  std::vector<std::string> exclude_;
  // `a.B` for each source file `B.java` of package `a`. Empty when there are no roots.
  absl::flat_hash_set<std::string> sources_;
};

}  // namespace weft

#endif  // WEFT_SPECS_CONFIG_SCOPE_H_
