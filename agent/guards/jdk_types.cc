#include "agent/guards/jdk_types.h"

#include <algorithm>
#include <array>

#include "agent/jvm/jvm.h"
#include "classfile/class_file.h"
#include "classfile/descriptor.h"

namespace weft::agent {

JdkTypes::JdkTypes(jvmtiEnv* jvmti, JNIEnv* jni, const Scope& scope)
    : jvmti_(jvmti), scope_(scope), platform_loader_(FindPlatformLoader(jni)) {
  jni->GetJavaVM(&vm_);
}

JNIEnv* JdkTypes::Jni() const {
  JNIEnv* jni = nullptr;
  vm_->GetEnv(reinterpret_cast<void**>(&jni), JNI_VERSION_1_8);
  return jni;
}

jclass JdkTypes::Find(std::string_view name) {
  static constexpr std::array<std::string_view, 8> kRoots = {
      "java/", "javax/", "jdk/", "sun/", "com/sun/", "org/w3c/", "org/xml/", "org/ietf/"};
  if (std::ranges::none_of(kRoots, [&](std::string_view root) { return name.starts_with(root); }))
    return nullptr;
  std::unique_lock lock(mutex_);
  if (const auto found = classes_.find(name); found != classes_.end()) return found->second;
  lock.unlock();
  JNIEnv* const jni = Jni();
  const LocalFrame frame(jni);
  auto* const type = static_cast<jclass>(jni->NewGlobalRef(LoadClass(jni, platform_loader_, name)));
  lock.lock();
  return classes_[name] = type;
}

bool JdkTypes::IsSubtype(std::string_view name, std::string_view supertype) {
  if (name == supertype) return true;
  jclass type = Find(name);
  jclass super = type == nullptr ? nullptr : Find(supertype);
  return super != nullptr && Jni()->IsAssignableFrom(type, super) == JNI_TRUE;
}

bool JdkTypes::IsOutOfScope(std::string_view name) {
  return IsJdk(name) || !scope_.Contains(classfile::JavaName(name), "");
}

bool JdkTypes::IsNameable(std::string_view name) {
  const std::string_view package = name.substr(0, name.rfind('/'));
  if (package != "java/lang" && package != "java/util" && package != "java/io" &&
      package != "java/nio") {
    return false;
  }
  return Has(name, classfile::kAccPublic);
}

bool JdkTypes::Has(std::string_view name, jint modifier) {
  jclass type = Find(name);
  jint modifiers = 0;
  if (type != nullptr) jvmti_->GetClassModifiers(type, &modifiers);
  return (modifiers & modifier) != 0;
}

}  // namespace weft::agent
