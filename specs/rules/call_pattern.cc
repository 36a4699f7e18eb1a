#include "specs/rules/call_pattern.h"

#include "classfile/descriptor.h"
#include "specs/glob.h"
#include "specs/java_types.h"

namespace weft::guards {

bool NamesType(std::string_view type, std::string_view descriptor) {
  while (type.ends_with("[]") && descriptor.starts_with('[')) {
    type.remove_suffix(2);
    descriptor.remove_prefix(1);
  }
  if (!descriptor.starts_with('L')) {
    return descriptor.size() == 1 && PrimitiveDescriptor(type) == descriptor.front();
  }
  const std::string_view name = classfile::ClassNameOf(descriptor);
  if (name.size() < type.size()) return false;
  const auto separates = [](char c) { return c == '/' || c == '$' || c == '.'; };
  const size_t start = name.size() - type.size();
  for (size_t i = 0; i < type.size(); ++i) {
    if (type[i] != name[start + i] && !(separates(type[i]) && separates(name[start + i])))
      return false;
  }
  return start == 0 || separates(name[start - 1]);
}

CallPattern::Fit CallPattern::Match(std::string_view method_name,
                                    std::string_view descriptor) const {
  const bool special = method_name.starts_with('<');
  if (special ? name != method_name : !GlobMatches(name, method_name)) return Fit::kNo;
  const auto actual = classfile::ParameterTypes(descriptor);
  if (more ? actual.size() < parameters.size() : actual.size() != parameters.size())
    return Fit::kNo;
  Fit fit = Fit::kExactly;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const std::string& type = parameters[i].type;
    if (type.empty() || NamesType(type, actual[i])) continue;
    if (special || !classfile::IsReference(actual[i]) || !NamesType(type, "Ljava/lang/Object;")) {
      return Fit::kNo;
    }
    fit = Fit::kIfBridged;
  }
  return fit;
}

}  // namespace weft::guards
