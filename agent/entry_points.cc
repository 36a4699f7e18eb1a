// The ways in: -agentpath, the attach mechanism, and the library that either jar loads.

#include <jvmti.h>
#include <unistd.h>

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "agent/session/connect.h"
#include "agent/session/settings.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

constexpr int kBadUsage = 2;

// Stops the JVM before the program starts, without the JVM's own words on standard output.
Settings LoadOrExit(std::string_view options) {
  absl::StatusOr<Settings> settings = Settings::Load(options);
  if (settings.ok()) return *std::move(settings);
  Say(settings.status().message());
  _exit(kBadUsage);
}

void Start(JNIEnv* jni, Settings settings) {
  const absl::Status status = Connect(jni, std::move(settings));
  if (absl::IsInvalidArgument(status)) {
    Say(status.message());
    _exit(kBadUsage);
  } else if (absl::IsAlreadyExists(status)) {
    Say(status.message());
  } else if (!status.ok()) {
    Say(absl::StrCat("the program runs unwatched: ", status.message()));
  }
}

void JNICALL OnVmInit(jvmtiEnv* jvmti, JNIEnv* jni, jthread) {
  void* stored = nullptr;
  jvmti->GetEnvironmentLocalStorage(&stored);
  const std::unique_ptr<Settings> settings(static_cast<Settings*>(stored));
  Start(jni, std::move(*settings));
}

}  // namespace
}  // namespace weft::agent

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char* options, void* /*reserved*/) {
  auto settings = std::make_unique<weft::agent::Settings>(
      weft::agent::LoadOrExit(options == nullptr ? "" : options));
  jvmtiEnv* jvmti = nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_1_2) != JNI_OK) {
    weft::agent::Say("the program runs unwatched: this JVM has no JVMTI");
    return JNI_OK;
  }
  jvmtiEventCallbacks callbacks{};
  callbacks.VMInit = weft::agent::OnVmInit;
  jvmti->SetEnvironmentLocalStorage(settings.release());
  jvmti->SetEventCallbacks(&callbacks, sizeof callbacks);
  jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, nullptr);
  return JNI_OK;
}

// A failure is told in the exchange file. Told here, it would make the JVM unload the library.
JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM* vm, char* exchange_file, void* /*reserved*/) {
  JNIEnv* jni = nullptr;
  if (exchange_file != nullptr &&
      vm->GetEnv(reinterpret_cast<void**>(&jni), JNI_VERSION_1_8) == JNI_OK) {
    weft::agent::ServeRequest(jni, exchange_file);
  }
  return JNI_OK;
}

// Starts the agent for weft-agent.jar, whose class has options only while it loads the library.
JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  JNIEnv* jni = nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&jni), JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  jclass library = jni->FindClass("weft/agent/Library");
  if (weft::agent::Threw(jni)) return JNI_VERSION_1_8;
  jobject options = jni->GetStaticObjectField(
      library, jni->GetStaticFieldID(library, "options", "Ljava/lang/String;"));
  if (options == nullptr) return JNI_VERSION_1_8;
  weft::agent::Start(jni, weft::agent::LoadOrExit(weft::classfile::ToUtf8(
                              weft::agent::TextOf(jni, static_cast<jstring>(options)))));
  return JNI_VERSION_1_8;
}

// For weft-api.jar. Returns why it could not, or null.
extern "C" JNIEXPORT jstring JNICALL Java_weft_api_Engine_start(JNIEnv* jni, jclass) {
  const absl::Status status = weft::agent::ConnectForAssertions(jni);
  if (status.ok()) return nullptr;
  return jni->NewStringUTF(weft::classfile::ToModifiedUtf8(status.message()).c_str());
}
