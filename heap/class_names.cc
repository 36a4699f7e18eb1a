#include "heap/class_names.h"

#include <algorithm>

#include "classfile/descriptor.h"

namespace weft::heap {
namespace {

constexpr std::string_view kLambda = "$$Lambda";
constexpr std::string_view kLambdaForm = "java/lang/invoke/LambdaForm$";

size_t AddressIn(std::string_view name) { return std::min(name.find("+0x"), name.find(".0x")); }

}  // namespace

std::string_view StableName(std::string_view name) {
  if (name.starts_with('[')) return name;
  if (const size_t at = name.find(kLambda); at != name.npos)
    return name.substr(0, at + kLambda.size());
  if (name.starts_with(kLambdaForm))
    return name.substr(0, name.find_first_of("+./", kLambdaForm.size()));
  return name.substr(0, AddressIn(name));
}

std::string SpelledClass(std::string_view name) { return classfile::JavaName(StableName(name)); }

bool UnloadsAlone(std::string_view name) {
  if (name.starts_with(kLambdaForm)) return name.substr(kLambdaForm.size()).find("MH") < 2;
  return AddressIn(name) != name.npos && name.find(kLambda) == name.npos;
}

}  // namespace weft::heap
