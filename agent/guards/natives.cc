#include "agent/guards/natives.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "agent/guards/answers.h"
#include "agent/guards/refusal.h"
#include "agent/jvm/jvm.h"
#include "agent/visit/visit.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

using guards::Question;

jclass states_class = nullptr;
jclass guards_class = nullptr;

// Calls `act(guards, question)`, unless the id is of a spell that has ended.
template <typename Result, typename Act>
Result WithQuestion(jint id, Result otherwise, const Act& act) {
  const Visit guards(Guards::current);
  const Question* const question = !guards ? nullptr : guards->QuestionAt(id);
  return question == nullptr ? otherwise : act(*guards, *question);
}

jint JNICALL Ask(JNIEnv* jni, jclass, jint id, jclass type) {
  return WithQuestion(id, -1, [&](Guards& guards, const Question& question) {
    if (question.kind == Question::Kind::kField) return 0;
    return Holds(guards.jvmti, jni, question, type) ? 1 : -1;
  });
}

jobject JNICALL Field(JNIEnv* jni, jclass, jint id, jclass type) {
  return WithQuestion<jobject>(id, nullptr, [&](Guards& guards, const Question& question) {
    return FindField(guards.jvmti, jni, question.names.front(), type);
  });
}

jobject JNICALL Record(JNIEnv* jni, jclass, jint site, jint check, jlong blamed) {
  const Visit guards(Guards::current);
  return !guards ? nullptr : guards->OnBreach(jni, site, check, blamed);
}

void JNICALL LostTrack(JNIEnv*, jclass) {
  if (const Visit guards{Guards::current}) guards->OnLostTrack();
}

jint JNICALL FailedAtEnd(JNIEnv* jni, jclass, jint key, jobject state) {
  const Visit guards(Guards::current);
  return !guards ? -1 : guards->FailedAtEnd(jni, key, state);
}

void JNICALL ReportDropped(JNIEnv* jni, jclass, jint key, jint check, jobject state, jint origin,
                           jboolean certain) {
  if (const Visit guards{Guards::current})
    guards->OnDropped(jni, key, check, state, origin, certain == JNI_TRUE);
}

jobject JNICALL Caller(JNIEnv* jni, jclass) {
  const Visit guards(Guards::current);
  return !guards ? nullptr : CallingClass(guards->jvmti, jni);
}

void JNICALL PredicateFailed(JNIEnv*, jclass, jint id, jclass thrown) {
  WithQuestion(id, false, [&](Guards& guards, const Question& question) {
    guards.AddNote(absl::StrCat("The predicate ", classfile::JavaName(question.predicate->owner),
                                ".", classfile::ToUtf8(question.predicate->name), " threw ",
                                classfile::JavaName(NameOf(guards.jvmti, thrown)),
                                ", so some calls went unchecked."));
    return true;
  });
}

jobject JNICALL SpecClass(JNIEnv* jni, jclass, jstring name) {
  const Visit guards(Guards::current);
  const std::string* const bytes =
      !guards ? nullptr : guards->SpecClass(absl::StrReplaceAll(TextOf(jni, name), {{".", "/"}}));
  jbyteArray array =
      bytes == nullptr ? nullptr : jni->NewByteArray(static_cast<jsize>(bytes->size()));
  if (array == nullptr) return nullptr;
  jni->SetByteArrayRegion(array, 0, static_cast<jsize>(bytes->size()),
                          reinterpret_cast<const jbyte*>(bytes->data()));
  return array;
}

jobject JNICALL FindPredicate(JNIEnv* jni, jobject loader, jint id) {
  return WithQuestion<jobject>(id, nullptr, [&](Guards&, const Question& question) -> jobject {
    const guards::Predicate& predicate = *question.predicate;
    jclass type = LoadClass(jni, loader, predicate.owner);
    jmethodID method = type == nullptr ? nullptr
                                       : jni->GetStaticMethodID(type, predicate.name.c_str(),
                                                                predicate.descriptor.c_str());
    return method == nullptr ? nullptr : jni->ToReflectedMethod(type, method, JNI_TRUE);
  });
}

// Each class comes after those that its verification loads.
absl::Status DefineClasses(JNIEnv* jni, HookClasses& classes) {
  std::vector<jclass> defined;
  const auto define = [&](std::string_view name,
                          std::initializer_list<Native> natives = {}) -> absl::Status {
    WEFT_ASSIGN_OR_RETURN(defined.emplace_back(), classes.Define(jni, name, natives));
    return absl::OkStatus();
  };
  for (const std::string_view name : {"WeftValues", "WeftState", "WeftEntry"})
    WEFT_RETURN_IF_ERROR(define(name));
  WEFT_RETURN_IF_ERROR(define("WeftAnswers", {{"ask", "(ILjava/lang/Class;)I", Address(Ask)}}));
  WEFT_RETURN_IF_ERROR(define(
      "WeftFields", {{"find", "(ILjava/lang/Class;)Ljava/lang/reflect/Field;", Address(Field)}}));
  WEFT_RETURN_IF_ERROR(
      define("WeftSpecLoader",
             {{"specClass", "(Ljava/lang/String;)[B", Address(SpecClass)},
              {"findPredicate", "(I)Ljava/lang/reflect/Method;", Address(FindPredicate)}}));
  WEFT_RETURN_IF_ERROR(
      define("WeftPredicates", {{"callingClass", "()Ljava/lang/Class;", Address(Caller)},
                                {"failed", "(ILjava/lang/Class;)V", Address(PredicateFailed)}}));
  WEFT_RETURN_IF_ERROR(
      define("WeftGuards", {{"record", "(IIJ)Ljava/lang/RuntimeException;", Address(Record)},
                            {"lostTrack", "()V", Address(LostTrack)}}));
  guards_class = defined.back();
  WEFT_RETURN_IF_ERROR(define(
      "WeftStates", {{"failedAtEnd", "(ILjava/lang/WeftState;)I", Address(FailedAtEnd)},
                     {"reportDropped", "(IILjava/lang/WeftState;IZ)V", Address(ReportDropped)}}));
  WEFT_RETURN_IF_ERROR(Initialise(jni, defined));
  states_class = defined.back();
  return absl::OkStatus();
}

}  // namespace

absl::Status ConnectGuards(JNIEnv* jni, HookClasses& classes, Guards& guards) {
  if (states_class == nullptr) WEFT_RETURN_IF_ERROR(DefineClasses(jni, classes));
  WEFT_RETURN_IF_ERROR(guards.audit().Start(jni, guards_class));
  WEFT_RETURN_IF_ERROR(guards.FindWrappers(jni, guards_class));
  return guards.Start(jni, states_class);
}

jobject JNICALL RelayOfGuard(JNIEnv* jni, jclass, jint id) {
  const Visit guards(Guards::current);
  const guards::WovenGuard* const guard = !guards ? nullptr : guards->GuardAt(id);
  return guard == nullptr ? nullptr : guards->Relay(jni, *guard);
}

}  // namespace weft::agent
