#include "specs/rules/validation/ancestry.h"

#include <algorithm>

#include "classfile/class_file.h"

namespace weft::guards {
namespace {

constexpr std::string_view kObject = "java/lang/Object";

// So that a class is judged even where the JDK's classes are unavailable.
constexpr Ancestry::Member kObjectMethods[] = {
    {"clone", "()Ljava/lang/Object;"},
    {"equals", "(Ljava/lang/Object;)Z"},
    {"finalize", "()V"},
    {"getClass", "()Ljava/lang/Class;"},
    {"hashCode", "()I"},
    {"notify", "()V"},
    {"notifyAll", "()V"},
    {"toString", "()Ljava/lang/String;"},
    {"wait", "()V"},
    {"wait", "(J)V"},
    {"wait", "(JI)V"},
};

void AddMembers(const classfile::ClassFile& file, bool inherited, Ancestry& ancestry) {
  for (const classfile::Member& field : file.fields) {
    ancestry.fields.push_back({file.pool.Utf8(field.name), file.pool.Utf8(field.descriptor)});
  }
  for (const classfile::Member& method : file.methods) {
    const std::string_view name = file.pool.Utf8(method.name);
    if ((method.access & classfile::kAccSynthetic) != 0 || name == "<clinit>") continue;
    if (inherited && name == "<init>") continue;
    ancestry.methods.push_back(
        {name, file.pool.Utf8(method.descriptor), (method.access & classfile::kAccStatic) != 0});
  }
}

}  // namespace

Ancestry Ancestry::Of(std::string_view class_name, ClassFinder find) {
  Ancestry ancestry;
  std::vector<std::string_view> names = {class_name};
  const auto visit = [&](std::string_view name) {
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (size_t i = 0; i < names.size(); ++i) {
    if (const classfile::ClassFile* file = find(names[i])) {
      AddMembers(*file, i > 0, ancestry);
      visit(file->SuperName());
      for (const uint16_t index : file->interfaces) visit(file->pool.ClassName(index));
    } else if (i > 0 && names[i] == kObject) {
      std::ranges::copy(kObjectMethods, std::back_inserter(ancestry.methods));
    } else {
      ancestry.complete = false;
    }
  }
  return ancestry;
}

}  // namespace weft::guards
