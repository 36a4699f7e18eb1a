#ifndef WEFT_AGENT_GUARDS_JDK_TYPES_H_
#define WEFT_AGENT_GUARDS_JDK_TYPES_H_

#include <jvmti.h>

#include <mutex>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "analysis/guards/hierarchy.h"
#include "classfile/class_file.h"
#include "specs/config/scope.h"

namespace weft::agent {

// Answers the weaver from the running JDK's own classes, which it loads but never initialises. None
// of the program's loaders is asked.
class JdkTypes : public guards::Hierarchy {
 public:
  JdkTypes(jvmtiEnv* jvmti, JNIEnv* jni, const Scope& scope);

  bool IsJdk(std::string_view name) override { return Find(name) != nullptr; }
  bool IsFinal(std::string_view name) override { return Has(name, classfile::kAccFinal); }
  bool IsSubtype(std::string_view name, std::string_view supertype) override;
  bool IsOutOfScope(std::string_view name) override;

  // Whether a class of `java.lang` may refer to it.
  bool IsNameable(std::string_view name);

 private:
  JNIEnv* Jni() const;
  jclass Find(std::string_view name);
  bool Has(std::string_view name, jint modifier);

  jvmtiEnv* const jvmti_;
  const Scope& scope_;
  JavaVM* vm_ = nullptr;
  const jobject platform_loader_;
  std::mutex mutex_;
  absl::flat_hash_map<std::string, jclass> classes_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_JDK_TYPES_H_
