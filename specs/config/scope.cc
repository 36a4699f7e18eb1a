#include "specs/config/scope.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status_macros.h"
#include "specs/config/source_roots.h"
#include "specs/glob.h"

namespace weft {
namespace {

// The class's source as `ListSources` names it. Without a SourceFile attribute, that is taken to be
// the file named after its outermost class.
std::string SourceOf(std::string_view class_name, std::string_view source_file) {
  const size_t simple_name = class_name.rfind('.') + 1;
  if (source_file.empty()) {
    return std::string(class_name.substr(0, class_name.find('$', simple_name + 1)));
  }
  source_file.remove_prefix(source_file.rfind('/') + 1);
  return absl::StrCat(class_name.substr(0, simple_name),
                      source_file.substr(0, source_file.rfind('.')));
}

}  // namespace

absl::StatusOr<Scope> Scope::Create(const Config& config) {
  Scope scope;
  scope.include_ = config.include;
  scope.exclude_ = config.exclude;
  if (!config.memdefender || config.memdefender->source_roots.empty()) return scope;
  const std::vector<std::string>& roots = config.memdefender->source_roots;
  for (const std::string& root : roots) {
    WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> sources, ListSources(root));
    scope.sources_.insert(sources.begin(), sources.end());
  }
  if (scope.sources_.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        absl::StrJoin(roots, ":"), ": no source file lies here, so no class would be watched"));
  }
  return scope;
}

bool Scope::Contains(std::string_view class_name, std::string_view source_file) const {
  return (sources_.empty() || sources_.contains(SourceOf(class_name, source_file))) &&
         GlobsAdmit(include_, exclude_, class_name);
}

}  // namespace weft
