#include "classfile/bootstrap_methods.h"

#include <utility>

namespace weft::classfile {
namespace {

constexpr std::string_view kAttribute = "BootstrapMethods";

}  // namespace

std::vector<BootstrapMethod> ReadBootstrapMethods(const ClassFile& file) {
  std::vector<BootstrapMethod> methods;
  const Attribute* attribute = FindAttribute(file.attributes, file.pool, kAttribute);
  if (attribute == nullptr) return methods;
  ByteReader in(attribute->data);
  for (int left = in.U2(); left > 0; --left) {
    BootstrapMethod method{in.U2(), std::vector<uint16_t>(in.U2())};
    for (uint16_t& argument : method.arguments) argument = in.U2();
    if (!in.ok()) break;
    methods.push_back(std::move(method));
  }
  return methods;
}

void SetBootstrapMethods(ClassFile& file, const std::vector<BootstrapMethod>& methods) {
  std::string data;
  AppendU2(data, methods.size());
  for (const BootstrapMethod& method : methods) {
    AppendU2(data, method.handle);
    AppendU2(data, method.arguments.size());
    for (const uint16_t argument : method.arguments) AppendU2(data, argument);
  }
  file.SetAttribute(file.attributes, kAttribute, std::move(data));
}

}  // namespace weft::classfile
