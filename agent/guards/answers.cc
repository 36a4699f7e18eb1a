#include "agent/guards/answers.h"

#include <algorithm>
#include <array>

#include "agent/jvm/jvm.h"
#include "agent/jvm/method_ids.h"
#include "classfile/class_file.h"

namespace weft::agent {
namespace {

// Whether `test` holds of the class or of a supertype.
template <typename Test>
bool AnySupertype(jvmtiEnv* jvmti, JNIEnv* jni, jclass type, const Test& test) {
  if (type == nullptr) return false;
  if (test(type)) return true;
  const LocalFrame frame(jni, 256);
  JvmtiBuffer<jclass> interfaces(jvmti);
  jvmti->GetImplementedInterfaces(type, interfaces.OutCount(), interfaces.Out());
  return AnySupertype(jvmti, jni, jni->GetSuperclass(type), test) ||
         std::ranges::any_of(interfaces.Items(),
                             [&](jclass next) { return AnySupertype(jvmti, jni, next, test); });
}

bool DeclaresBridge(jvmtiEnv* jvmti, jclass type, const guards::CallPattern& pattern) {
  return std::ranges::any_of(MethodsOf(jvmti, type), [&](jmethodID method) {
    jint modifiers = 0;
    jvmti->GetMethodModifiers(method, &modifiers);
    if ((modifiers & classfile::kAccBridge) == 0) return false;
    const MethodName name = NameOf(jvmti, method);
    return pattern.Match(name.name, name.descriptor) == guards::CallPattern::Fit::kExactly;
  });
}

// Views and wrappers are left out, since they may stand in front of the program's own collection.
bool IsPlainCollection(std::string_view name) {
  static constexpr std::array<std::string_view, 19> kNames = {
      "java/lang/StringBuilder",
      "java/util/ArrayDeque",
      "java/util/ArrayList",
      "java/util/Arrays$ArrayList",
      "java/util/EnumMap",
      "java/util/HashMap",
      "java/util/HashSet",
      "java/util/IdentityHashMap",
      "java/util/JumboEnumSet",
      "java/util/LinkedHashMap",
      "java/util/LinkedHashSet",
      "java/util/LinkedList",
      "java/util/PriorityQueue",
      "java/util/RegularEnumSet",
      "java/util/TreeMap",
      "java/util/concurrent/ConcurrentHashMap",
      "java/util/concurrent/CopyOnWriteArrayList",
      "java/util/concurrent/CopyOnWriteArraySet",
      "java/util/concurrent/LinkedBlockingQueue"};
  return std::ranges::count(kNames, name) > 0 ||
         name.starts_with("java/util/ImmutableCollections$") ||
         name.starts_with("java/util/Collections$Empty") ||
         name.starts_with("java/util/Collections$Singleton") ||
         name.starts_with("java/util/HashMap$") || name.starts_with("java/util/LinkedHashMap$");
}

}  // namespace

bool Holds(jvmtiEnv* jvmti, JNIEnv* jni, const guards::Question& question, jclass type) {
  using Kind = guards::Question::Kind;
  if (question.kind == Kind::kPlainCollection) return IsPlainCollection(NameOf(jvmti, type));
  const auto is_named = [&](jclass next) {
    return std::ranges::count(question.names, NameOf(jvmti, next)) > 0;
  };
  const auto has_bridge = [&](jclass next) {
    return DeclaresBridge(jvmti, next, *question.pattern);
  };
  return AnySupertype(jvmti, jni, type, is_named) &&
         (question.kind == Kind::kSubtype || AnySupertype(jvmti, jni, type, has_bridge));
}

jobject FindField(jvmtiEnv* jvmti, JNIEnv* jni, std::string_view name, jclass type) {
  if (type == nullptr) return nullptr;
  JvmtiBuffer<jfieldID> fields(jvmti);
  jvmti->GetClassFields(type, fields.OutCount(), fields.Out());
  for (jfieldID field : fields.Items()) {
    JvmtiBuffer<char> own(jvmti);
    jvmti->GetFieldName(type, field, own.Out(), nullptr, nullptr);
    if (own.Text() != name) continue;
    jint modifiers = 0;
    jvmti->GetFieldModifiers(type, field, &modifiers);
    jobject reflected = jni->ToReflectedField(
        type, field, (modifiers & classfile::kAccStatic) != 0 ? JNI_TRUE : JNI_FALSE);
    return Threw(jni) ? nullptr : reflected;
  }
  jni->EnsureLocalCapacity(2);
  return FindField(jvmti, jni, name, jni->GetSuperclass(type));
}

}  // namespace weft::agent
