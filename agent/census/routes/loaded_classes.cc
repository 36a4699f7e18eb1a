#include "agent/census/routes/loaded_classes.h"

#include <algorithm>

#include "agent/jvm/jvm.h"

namespace weft::agent {

LoadedClasses::LoadedClasses(jvmtiEnv* jvmti, JNIEnv* jni)
    : jvmti_(jvmti), platform_loader_(FindPlatformLoader(jni)) {
  const LocalFrame frame(jni);
  const auto find = [&](const char* name) {
    return static_cast<jclass>(jni->NewGlobalRef(jni->FindClass(name)));
  };
  map_ = find("java/util/Map");
  collection_ = find("java/util/Collection");
  class_ = find("java/lang/Class");
  jclass type = jni->FindClass("java/lang/ClassLoader");
  jobject loader = jni->CallStaticObjectMethod(
      type, jni->GetStaticMethodID(type, "getSystemClassLoader", "()Ljava/lang/ClassLoader;"));
  if (!Threw(jni)) system_loader_ = jni->NewGlobalRef(loader);
}

ClassList::~ClassList() {
  for (const LoadedClass& each : classes) {
    if (!each.lasting_loader) jni_->DeleteWeakGlobalRef(each.type);
  }
}

void LoadedClasses::Fill(JNIEnv* jni, ClassList& list) const {
  JvmtiBuffer<jclass> loaded(jvmti_);
  jvmti_->GetLoadedClasses(loaded.OutCount(), loaded.Out());
  std::vector<LoadedClass>& classes = list.classes;
  classes.reserve(loaded.Items().size());
  for (jclass type : loaded.Items()) {
    jobject loader = nullptr;
    jvmti_->GetClassLoader(type, &loader);
    const bool jdk = loader == nullptr || jni->IsSameObject(loader, platform_loader_) == JNI_TRUE;
    classes.push_back({type, jdk, jdk || jni->IsSameObject(loader, system_loader_) == JNI_TRUE,
                       jni->IsAssignableFrom(type, map_) == JNI_TRUE ||
                           jni->IsAssignableFrom(type, collection_) == JNI_TRUE});
    if (loader != nullptr) jni->DeleteLocalRef(loader);
    if (classes.back().lasting_loader) continue;
    classes.back().type = static_cast<jclass>(jni->NewWeakGlobalRef(type));
    if (Threw(jni)) classes.pop_back();
    jni->DeleteLocalRef(type);
  }
  // `Class` is among the oldest of all, and JDKs differ in which end of their list has it.
  const auto oldest = std::ranges::find_if(classes, [&](const LoadedClass& each) {
    return each.jdk && jni->IsSameObject(each.type, class_) == JNI_TRUE;
  });
  if (oldest - classes.begin() > std::ssize(classes) / 2) std::ranges::reverse(classes);
}

}  // namespace weft::agent
