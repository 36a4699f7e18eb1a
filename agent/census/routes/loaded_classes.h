#ifndef WEFT_AGENT_CENSUS_ROUTES_LOADED_CLASSES_H_
#define WEFT_AGENT_CENSUS_ROUTES_LOADED_CLASSES_H_

#include <jvmti.h>

#include <vector>

namespace weft::agent {

struct LoadedClass {
  jclass type = nullptr;  // A local reference if its loader lasts, and otherwise a weak one.
  bool jdk = false;
  bool lasting_loader = false;  // One of the JVM's own three.
  bool collection = false;
};

// The classes of one census, which does not keep any from being unloaded. Each loader's oldest
// come first.
class ClassList {
 public:
  explicit ClassList(JNIEnv* jni) : jni_(jni) {}
  ClassList(const ClassList&) = delete;
  ClassList& operator=(const ClassList&) = delete;
  ~ClassList();

  std::vector<LoadedClass> classes;

 private:
  JNIEnv* const jni_;
};

// Lists the JVM's classes. Once made, it runs no Java code and needs no room in the Java heap.
class LoadedClasses {
 public:
  LoadedClasses(jvmtiEnv* jvmti, JNIEnv* jni);

  void Fill(JNIEnv* jni, ClassList& list) const;
  jclass class_class() const { return class_; }

 private:
  jvmtiEnv* const jvmti_;
  const jobject platform_loader_;
  jobject system_loader_ = nullptr;
  jclass map_ = nullptr;
  jclass collection_ = nullptr;
  jclass class_ = nullptr;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_ROUTES_LOADED_CLASSES_H_
