#ifndef WEFT_AGENT_GUARDS_CLASS_PATH_H_
#define WEFT_AGENT_GUARDS_CLASS_PATH_H_

#include <jni.h>

#include <forward_list>
#include <map>
#include <optional>
#include <string>

#include "classfile/class_file.h"

namespace weft::agent {

// Reads class files through the system class loader, without loading their classes.
class ClassPath {
 public:
  // `helper` is WeftGuards. Null if there is no such class; otherwise valid while this lives.
  const classfile::ClassFile* Find(JNIEnv* jni, jclass helper, std::string_view name);

 private:
  std::forward_list<std::string> bytes_;
  std::map<std::string, std::optional<classfile::ClassFile>> files_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_CLASS_PATH_H_
