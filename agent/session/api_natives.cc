#include "agent/session/api_natives.h"

#include <array>
#include <new>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agent/jvm/hook_classes.h"
#include "agent/session/agent.h"
#include "agent/session/connect.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

using Answer = Assertions::Answer;

std::vector<std::string> TextsOf(JNIEnv* jni, jobjectArray array) {
  std::vector<std::string> texts;
  for (jsize i = 0; i < jni->GetArrayLength(array); ++i) {
    const LocalFrame frame(jni);
    texts.push_back(
        classfile::ToUtf8(TextOf(jni, static_cast<jstring>(jni->GetObjectArrayElement(array, i)))));
  }
  return texts;
}

jstring StringOrNull(JNIEnv* jni, std::string_view text) {
  if (text.empty() || jni->ExceptionCheck() == JNI_TRUE) return nullptr;
  if (text.ends_with('\n')) text.remove_suffix(1);
  return jni->NewStringUTF(classfile::ToModifiedUtf8(text).c_str());
}

Answer AskAgent(JNIEnv* jni, const auto& question) try {
  WEFT_RETURN_IF_ERROR(ConnectForAssertions(jni));
  const Visit agent(Agent::current);
  if (!FollowsObjects(agent->config.track)) {
    return absl::FailedPreconditionError(absl::StrCat("the agent in this JVM runs with track ",
                                                      Name(agent->config.track),
                                                      ", which takes no censuses"));
  }
  return question(agent->assertions);
} catch (const std::bad_alloc&) {
  return absl::ResourceExhaustedError("native memory ran out");
}

// The text of a failure, or null.
jstring Ask(JNIEnv* jni, const auto& question) {
  const Answer answer = AskAgent(jni, question);
  return StringOrNull(
      jni, answer.ok() ? *answer
                       : absl::StrCat("Weft could not check: ", answer.status().message(), "."));
}

Answer NoFailureUnless(const absl::Status& status) { return status.ok() ? Answer("") : status; }

jstring JNICALL FindLeaks(JNIEnv* jni, jclass, jobject scenario, jobjectArray accepted) {
  return Ask(jni,
             [&](Assertions& it) { return it.FindLeaks(jni, scenario, TextsOf(jni, accepted)); });
}

jstring JNICALL FindHolder(JNIEnv* jni, jclass, jobject reference) {
  return Ask(jni, [&](Assertions& it) { return it.FindHolder(jni, reference); });
}

jstring JNICALL ExplainAllocation(JNIEnv* jni, jclass, jobject action, jlong bytes, jlong most) {
  return Ask(jni, [&](Assertions& it) { return it.ExplainAllocation(jni, action, bytes, most); });
}

jstring JNICALL BeforeClass(JNIEnv* jni, jclass, jobjectArray accepted) {
  return Ask(jni, [&](Assertions& it) {
    return NoFailureUnless(it.BeforeClass(jni, TextsOf(jni, accepted)));
  });
}

jstring JNICALL BeforeTests(JNIEnv* jni, jclass) {
  return Ask(jni, [&](Assertions& it) { return NoFailureUnless(it.BeforeTests(jni)); });
}

jstring JNICALL AfterClass(JNIEnv* jni, jclass, jstring name, jlong most_bytes,
                           jobjectArray report) {
  return Ask(jni, [&](Assertions& it) -> Answer {
    WEFT_ASSIGN_OR_RETURN(const SuiteCheck::Words words,
                          it.AfterClass(jni, classfile::ToUtf8(TextOf(jni, name)), most_bytes));
    if (jstring text = StringOrNull(jni, words.report)) jni->SetObjectArrayElement(report, 0, text);
    return words.failure;
  });
}

}  // namespace

void BindApi(JNIEnv* jni, jclass engine) {
  const std::array methods = {
      MethodOf({"findLeaks", "(Ljava/lang/Runnable;[Ljava/lang/String;)Ljava/lang/String;",
                Address(FindLeaks)}),
      MethodOf(
          {"findHolder", "(Ljava/lang/ref/Reference;)Ljava/lang/String;", Address(FindHolder)}),
      MethodOf({"explainAllocation", "(Ljava/lang/Runnable;JJ)Ljava/lang/String;",
                Address(ExplainAllocation)}),
      MethodOf({"beforeClass", "([Ljava/lang/String;)Ljava/lang/String;", Address(BeforeClass)}),
      MethodOf({"beforeTests", "()Ljava/lang/String;", Address(BeforeTests)}),
      MethodOf({"afterClass", "(Ljava/lang/String;J[Ljava/lang/String;)Ljava/lang/String;",
                Address(AfterClass)})};
  jni->RegisterNatives(engine, methods.data(), methods.size());
}

}  // namespace weft::agent
