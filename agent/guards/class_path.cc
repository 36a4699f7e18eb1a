#include "agent/guards/class_path.h"

#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

std::string Read(JNIEnv* jni, jclass helper, std::string_view name) {
  const LocalFrame frame(jni);
  jmethodID read = jni->GetStaticMethodID(helper, "resource", "(Ljava/lang/String;)[B");
  jstring path = jni->NewStringUTF(absl::StrCat(classfile::ToModifiedUtf8(name), ".class").c_str());
  if (Threw(jni)) return {};
  auto* const array = static_cast<jbyteArray>(jni->CallStaticObjectMethod(helper, read, path));
  if (Threw(jni) || array == nullptr) return {};
  std::string bytes(jni->GetArrayLength(array), '\0');
  jni->GetByteArrayRegion(array, 0, static_cast<jsize>(bytes.size()),
                          reinterpret_cast<jbyte*>(bytes.data()));
  return bytes;
}

}  // namespace

const classfile::ClassFile* ClassPath::Find(JNIEnv* jni, jclass helper, std::string_view name) {
  const auto [entry, is_new] = files_.try_emplace(std::string(name));
  if (is_new) {
    auto file = classfile::ClassFile::Parse(bytes_.emplace_front(Read(jni, helper, name)));
    if (file.ok()) entry->second = *std::move(file);
  }
  return entry->second ? &*entry->second : nullptr;
}

}  // namespace weft::agent
