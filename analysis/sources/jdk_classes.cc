#include "analysis/sources/jdk_classes.h"

#include "absl/strings/str_join.h"
#include "analysis/sources/jdk.h"
#include "base/status_macros.h"
#include "classfile/bytes.h"

namespace weft {

absl::StatusOr<std::vector<std::string>> ReadJdkClasses(const std::set<std::string>& names) {
  WEFT_ASSIGN_OR_RETURN(
      const std::string reply,
      RunOnJdk("weft.sources.JdkClasses", absl::StrJoin(names, "\n"), "reading them"));
  std::vector<std::string> files;
  for (classfile::ByteReader in(reply); in.ok() && !in.AtEnd();)
    files.emplace_back(in.Take(in.U4()));
  return files;
}

}  // namespace weft
