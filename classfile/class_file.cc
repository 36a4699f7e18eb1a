#include "classfile/class_file.h"

#include <xxhash.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "classfile/unknown_constructs.h"

namespace weft::classfile {
namespace {

constexpr uint32_t kMagic = 0xCAFEBABE;
constexpr uint16_t kPreviewMinor = 0xFFFF;
// Early-access builds have previewed value classes under the numbers of releases that lack them.
constexpr uint16_t kFirstDoubtfulPreview = 70;

std::vector<Member> ReadMembers(ByteReader& in) {
  std::vector<Member> members(in.U2());
  for (Member& member : members) {
    if (!in.ok()) break;
    member.access = in.U2();
    member.name = in.U2();
    member.descriptor = in.U2();
    member.attributes = ReadAttributes(in);
  }
  return members;
}

void WriteMembers(const std::vector<Member>& members, std::string& out) {
  AppendU2(out, members.size());
  for (const Member& member : members) {
    AppendU2(out, member.access);
    AppendU2(out, member.name);
    AppendU2(out, member.descriptor);
    WriteAttributes(member.attributes, out);
  }
}

}  // namespace

Attributes ReadAttributes(ByteReader& in) {
  Attributes attributes;
  for (int left = in.U2(); left > 0 && in.ok(); --left) {
    const uint16_t name = in.U2();
    attributes.push_back({name, in.Take(in.U4())});
  }
  return attributes;
}

void WriteAttributes(const Attributes& attributes, std::string& out) {
  AppendU2(out, attributes.size());
  for (const Attribute& attribute : attributes) {
    AppendU2(out, attribute.name);
    AppendU4(out, attribute.data.size());
    out.append(attribute.data);
  }
}

const Attribute* FindAttribute(const Attributes& attributes, const ConstantPool& pool,
                               std::string_view name) {
  for (const Attribute& attribute : attributes) {
    if (pool.Utf8(attribute.name) == name) return &attribute;
  }
  return nullptr;
}

absl::StatusOr<ClassFile> ClassFile::Parse(std::string_view bytes) {
  ByteReader in(bytes);
  if (in.U4() != kMagic) {
    return absl::InvalidArgumentError("not a class file: it does not start with CAFEBABE");
  }
  ClassFile file;
  file.bytes = bytes;
  file.minor_version = in.U2();
  file.major_version = in.U2();
  if (!in.ok()) return absl::InvalidArgumentError("the file ends inside its header");
  if (file.major_version < kOldestVersion) {
    return absl::InvalidArgumentError(
        absl::StrCat("there is no class-file version ", file.major_version));
  }
  const bool preview =
      file.minor_version == kPreviewMinor && file.major_version >= kFirstDoubtfulPreview;
  absl::Status status = file.ReadBody(in);
  if (preview || file.major_version > kNewestVersion) {
    if (status.ok()) status = CheckConstructsAreKnown(file);
    if (!status.ok()) {
      return absl::UnimplementedError(absl::StrCat("class-file version ", file.major_version,
                                                   preview ? " (preview)" : "",
                                                   " is newer than Weft: ", status.message()));
    }
  }
  WEFT_RETURN_IF_ERROR(status);
  return file;
}

absl::Status ClassFile::ReadBody(ByteReader& in) {
  WEFT_ASSIGN_OR_RETURN(pool, ConstantPool::Parse(in));
  access = in.U2();
  this_class = in.U2();
  super_class = in.U2();
  interfaces.resize(in.U2());
  for (uint16_t& interface : interfaces) interface = in.U2();
  fields = ReadMembers(in);
  methods = ReadMembers(in);
  attributes = ReadAttributes(in);
  if (!in.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the file ends inside the structure at byte ", in.position()));
  }
  if (!in.AtEnd()) {
    return absl::InvalidArgumentError(
        absl::StrCat("stray bytes follow the class's end at byte ", in.position()));
  }
  if (Name().empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("its name, constant #", this_class, ", is not a class"));
  }
  if (const Attribute* map = FindAttribute(attributes, pool, "SourceDebugExtension")) {
    inlined_lines = InlinedLines(map->data, Name());
  }
  return absl::OkStatus();
}

std::string ClassFile::Write() const {
  std::string out;
  out.reserve(bytes.size() + bytes.size() / 4);
  AppendU4(out, kMagic);
  AppendU2(out, minor_version);
  AppendU2(out, major_version);
  pool.Write(out);
  AppendU2(out, access);
  AppendU2(out, this_class);
  AppendU2(out, super_class);
  AppendU2(out, interfaces.size());
  for (const uint16_t interface : interfaces) AppendU2(out, interface);
  WriteMembers(fields, out);
  WriteMembers(methods, out);
  WriteAttributes(attributes, out);
  return out;
}

std::string_view ClassFile::SourceFile() const {
  const Attribute* attribute = FindAttribute(attributes, pool, "SourceFile");
  return attribute == nullptr ? std::string_view() : pool.Utf8(ByteReader(attribute->data).U2());
}

const Member* ClassFile::FindMethod(std::string_view name, std::string_view descriptor) const {
  for (const Member& method : methods) {
    if (pool.Utf8(method.name) == name && pool.Utf8(method.descriptor) == descriptor) {
      return &method;
    }
  }
  return nullptr;
}

void ClassFile::SetAttribute(Attributes& list, std::string_view name, std::string data) {
  const std::string_view kept = owned_.emplace_front(std::move(data));
  if (const Attribute* old = FindAttribute(list, pool, name)) {
    list[old - list.data()].data = kept;
  } else {
    list.push_back({pool.AddUtf8(name), kept});
  }
}

std::string HashOf(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return absl::StrCat(absl::Hex(hash.high64, absl::kZeroPad16),
                      absl::Hex(hash.low64, absl::kZeroPad16));
}

std::vector<std::string_view> DeclaredExceptions(const ClassFile& file, const Member& method) {
  std::vector<std::string_view> types;
  if (const Attribute* attribute = FindAttribute(method.attributes, file.pool, "Exceptions")) {
    for (size_t at = 2; at + 2 <= attribute->data.size(); at += 2) {
      types.push_back(file.pool.ClassName(LoadU2(&attribute->data[at])));
    }
  }
  return types;
}

}  // namespace weft::classfile
