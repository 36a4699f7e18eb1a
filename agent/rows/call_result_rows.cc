#include "agent/rows/call_result_rows.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "agent/jvm/jvm.h"
#include "agent/jvm/method_ids.h"

namespace weft::agent {
namespace {

// JNI's own look-up would initialise the class, and could wait for another thread to do so.
bool Declares(jvmtiEnv* jvmti, jclass type, std::string_view name, std::string_view descriptor) {
  return std::ranges::any_of(MethodsOf(jvmti, type), [&](jmethodID method) {
    const MethodName declared = NameOf(jvmti, method);
    return declared.name == name && declared.descriptor == descriptor;
  });
}

// A subclass of an executor or a future can make the result of a method that it inherits, as with
// `newTaskFor`. That is then counted where it is made.
bool MayBeMadeBySubclass(jvmtiEnv* jvmti, std::string_view owner, jclass receiver) {
  jobject loader = nullptr;
  return owner.starts_with("java/util/concurrent/") &&
         jvmti->GetClassLoader(receiver, &loader) == JVMTI_ERROR_NONE && loader != nullptr;
}

bool ReachesTable(jvmtiEnv* jvmti, JNIEnv* jni, std::string_view call, const WrapperTable& wrappers,
                  jclass receiver) {
  const std::string_view name = call.substr(0, call.find('('));
  const std::string_view descriptor = call.substr(name.size());
  for (auto* type = static_cast<jclass>(jni->NewLocalRef(receiver)); type != nullptr;) {
    if (Declares(jvmti, type, name, descriptor)) {
      const std::string owner = NameOf(jvmti, type);
      return wrappers.FindDeclared(owner, name, descriptor) != nullptr &&
             !MayBeMadeBySubclass(jvmti, owner, receiver);
    }
    jni->DeleteLocalRef(std::exchange(type, jni->GetSuperclass(type)));
  }
  return false;
}

}  // namespace

jint ResolveResult(jvmtiEnv* jvmti, JNIEnv* jni, const SiteRef& site, const WrapperTable& wrappers,
                   Rows& rows, jclass type, jclass receiver) {
  const std::string& call = site.site->virtual_call;
  if (!call.empty() && !ReachesTable(jvmti, jni, call, wrappers, receiver)) return -1;
  if (site.owner->library) return static_cast<jint>(site.site->id);
  const TrackedRow* const row = rows.ForResult(site, NameOf(jvmti, type));
  return row == nullptr ? -1 : static_cast<jint>(row->id);
}

}  // namespace weft::agent
