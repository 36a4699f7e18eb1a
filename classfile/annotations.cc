#include "classfile/annotations.h"

#include "classfile/bytes.h"

namespace weft::classfile {
namespace {

constexpr int kDeepestValue = 16;

Annotation ReadAnnotation(ByteReader& in, const ConstantPool& pool, int depth);

void ReadValue(ByteReader& in, const ConstantPool& pool, int depth,
               std::vector<std::string_view>& texts) {
  if (depth > kDeepestValue) return in.Fail();
  const uint8_t tag = in.U1();
  if (tag == '@') {
    ReadAnnotation(in, pool, depth + 1);
    return;
  }
  const uint16_t operand = in.U2();
  if (tag == 's' || tag == 'c') texts.push_back(pool.Utf8(operand));
  if (tag == 'Z') texts.emplace_back(pool.Integer(operand) != 0 ? "true" : "false");
  if (tag == 'e') in.U2();
  for (int left = tag == '[' ? operand : 0; left > 0 && in.ok(); --left) {
    ReadValue(in, pool, depth + 1, texts);
  }
}

Annotation ReadAnnotation(ByteReader& in, const ConstantPool& pool, int depth) {
  Annotation annotation{pool.Utf8(in.U2())};
  for (int left = in.U2(); left > 0 && in.ok(); --left) {
    annotation.elements.push_back({pool.Utf8(in.U2())});
    ReadValue(in, pool, depth, annotation.elements.back().texts);
  }
  return annotation;
}

std::vector<Annotation> ReadList(ByteReader& in, const ConstantPool& pool) {
  std::vector<Annotation> annotations;
  for (int left = in.U2(); left > 0 && in.ok(); --left) {
    annotations.push_back(ReadAnnotation(in, pool, 0));
    if (!in.ok()) annotations.pop_back();
  }
  return annotations;
}

ByteReader Open(const Attributes& attributes, const ConstantPool& pool, std::string_view name) {
  const Attribute* attribute = FindAttribute(attributes, pool, name);
  return ByteReader(attribute == nullptr ? "" : attribute->data);
}

}  // namespace

std::vector<Annotation> ReadAnnotations(const Attributes& attributes, const ConstantPool& pool) {
  ByteReader in = Open(attributes, pool, "RuntimeInvisibleAnnotations");
  return ReadList(in, pool);
}

std::vector<Annotation> ReadVisibleAnnotations(const Attributes& attributes,
                                               const ConstantPool& pool) {
  ByteReader in = Open(attributes, pool, "RuntimeVisibleAnnotations");
  return ReadList(in, pool);
}

std::vector<std::vector<Annotation>> ReadParameterAnnotations(const Member& method,
                                                              const ConstantPool& pool) {
  ByteReader in = Open(method.attributes, pool, "RuntimeInvisibleParameterAnnotations");
  std::vector<std::vector<Annotation>> parameters(in.U1());
  for (std::vector<Annotation>& annotations : parameters) annotations = ReadList(in, pool);
  return parameters;
}

}  // namespace weft::classfile
