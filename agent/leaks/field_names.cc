#include "agent/leaks/field_names.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

void AddInterfaces(jvmtiEnv* jvmti, JNIEnv* jni, jclass type, std::vector<jclass>& found) {
  JvmtiBuffer<jclass> interfaces(jvmti);
  jvmti->GetImplementedInterfaces(type, interfaces.OutCount(), interfaces.Out());
  for (jclass next : interfaces.Items()) {
    const auto same = [&](jclass other) { return jni->IsSameObject(other, next) == JNI_TRUE; };
    if (std::ranges::any_of(found, same)) continue;
    found.push_back(next);
    AddInterfaces(jvmti, jni, next, found);
  }
}

Label::Hold HoldOf(std::string_view field) {
  if (field == "java.lang.ref.Reference.referent") return Label::kReferent;
  if (field == "java.lang.ref.Reference.discovered") return Label::kCollectorLink;
  const bool keyed = field == "java.util.WeakHashMap$Entry.value" ||
                     field == "java.lang.ThreadLocal$ThreadLocalMap$Entry.value";
  return keyed ? Label::kWhileKeyLives : Label::kStrong;
}

}  // namespace

std::vector<Label> FieldsOf(jvmtiEnv* jvmti, JNIEnv* jni, jclass type) {
  const LocalFrame frame(jni, 1024);
  std::vector<jclass> lineage;
  std::vector<jclass> interfaces;
  for (jclass next = type; next != nullptr; next = jni->GetSuperclass(next)) {
    lineage.insert(lineage.begin(), next);
    AddInterfaces(jvmti, jni, next, interfaces);
  }
  std::vector<Label> labels;
  for (jclass next : interfaces) {
    JvmtiBuffer<jfieldID> fields(jvmti);
    jvmti->GetClassFields(next, fields.OutCount(), fields.Out());
    labels.resize(labels.size() + fields.Items().size());
  }
  for (jclass next : lineage) {
    const std::string owner = classfile::JavaName(NameOf(jvmti, next));
    JvmtiBuffer<jfieldID> fields(jvmti);
    jvmti->GetClassFields(next, fields.OutCount(), fields.Out());
    for (jfieldID field : fields.Items()) {
      JvmtiBuffer<char> name(jvmti);
      jvmti->GetFieldName(next, field, name.Out(), nullptr, nullptr);
      const std::string full = absl::StrCat(owner, ".", classfile::ToUtf8(name.Text()));
      labels.push_back({full, HoldOf(full)});
    }
  }
  return labels;
}

}  // namespace weft::agent
