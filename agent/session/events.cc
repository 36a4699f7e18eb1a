#include "agent/session/events.h"

#include <cstring>
#include <exception>

#include "agent/jvm/method_ids.h"
#include "agent/resources/hooks/jvm_hooks.h"
#include "agent/session/agent.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

void JNICALL OnClassLoad(jvmtiEnv* jvmti, JNIEnv* jni, jclass redefined, jobject loader,
                         const char* name, jobject domain, jint size, const unsigned char* bytes,
                         jint* new_size, unsigned char** new_bytes) try {
  PlanForCallersReferences(jni);
  const Visit agent(Agent::current);
  const OwnWork own_work(agent->tracking.threads.Current());
  if (redefined != nullptr && !agent->weaving.class_loads.IsHookingEarlyClasses())
    ExpectReplacedMethods();
  if (redefined != nullptr && loader != nullptr) agent->weaving.callers.OnRedefinition();
  const int stale_classes = agent->weaving.facts.stale_classes();
  const std::string woven = agent->weaving.class_loads.OnLoad(
      jni, loader, domain, name == nullptr ? "" : name,
      {reinterpret_cast<const char*>(bytes), static_cast<size_t>(size)});
  if (stale_classes == 0 && agent->weaving.facts.stale_classes() > 0)
    agent->tracking.promoter.DistrustMetadata(agent->tracking.rows);
  if (loader != nullptr && !agent->for_assertions) agent->recorder.AfterClassLoad();
  if (woven.empty() || jvmti->Allocate(std::ssize(woven), new_bytes) != JVMTI_ERROR_NONE) return;
  std::memcpy(*new_bytes, woven.data(), woven.size());
  *new_size = static_cast<jint>(woven.size());
} catch (const std::exception& error) {
  Visit(Agent::current)
      ->weaving.sites.Skip({{classfile::JavaName(name == nullptr ? "" : name), "", error.what()}});
}

void JNICALL OnSample(jvmtiEnv*, JNIEnv* jni, jthread, jobject object, jclass type, jlong bytes) {
  PlanForCallersReferences(jni);
  const Visit agent(Agent::current);
  ThreadState& thread = agent->tracking.threads.Current();
  const double weight = agent->tracking.sampler.Weigh(jni, thread, bytes);
  if (weight > 0 && !thread.in_own_work)
    agent->tracking.indirect.OnAllocation(jni, thread, {object, type, bytes, weight}, false);
  agent->listener.OnReport(jni, object);
  agent->deep_stacks.NoteOwn(thread);
  agent->tracking.sampler.AskForNext(jni, thread);
}

void JNICALL OnThreadStart(jvmtiEnv*, JNIEnv* jni, jthread thread) {
  const Visit agent(Agent::current);
  agent->tracking.threads.Publish(jni, thread);
  agent->deep_stacks.NoteOwn(agent->tracking.threads.Current());
  agent->tracking.sampler.OnThreadStart(jni, agent->tracking.threads.Current());
}

void JNICALL OnPauseEnd(jvmtiEnv*) {
  const Visit agent(Agent::current);
  agent->tracking.generations.OnPauseEnd();
  agent->housekeeper.Wake();
}

void JNICALL OnExhausted(jvmtiEnv*, JNIEnv* jni, jint flags, const void*, const char*) {
  PlanForCallersReferences(jni);
  Visit(Agent::current)
      ->recorder.SaveOutOfMemory(jni, (flags & JVMTI_RESOURCE_EXHAUSTED_JAVA_HEAP) != 0);
}

void JNICALL OnVmDeath(jvmtiEnv*, JNIEnv*) {
  const Visit agent(Agent::current);
  agent->housekeeper.Stop();
  agent->resources.Stop(nullptr);
  if (!agent->for_assertions) agent->recorder.SaveAtVmDeath();
}

}  // namespace

absl::StatusOr<jvmtiEnv*> NewEnvironment(JavaVM* vm) {
  jvmtiEnv* jvmti = nullptr;
  jvmtiCapabilities wanted{};
  wanted.can_generate_garbage_collection_events = 1;
  wanted.can_generate_resource_exhaustion_heap_events = 1;
  wanted.can_get_line_numbers = 1;
  // This also puts Weft after the agents that cannot retransform, such as JaCoCo, which then see
  // the bytes they expect.
  wanted.can_retransform_classes = 1;
  if (vm->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_1_2) != JNI_OK ||
      jvmti->AddCapabilities(&wanted) != JVMTI_ERROR_NONE) {
    return absl::UnavailableError("this JVM lacks the JVMTI capabilities that Weft needs");
  }
  jvmtiEventCallbacks callbacks{};
  callbacks.ClassFileLoadHook = OnClassLoad;
  callbacks.ClassLoad = OnClassDefined;
  callbacks.GarbageCollectionFinish = OnPauseEnd;
  callbacks.ResourceExhausted = OnExhausted;
  callbacks.SampledObjectAlloc = OnSample;
  callbacks.ThreadStart = OnThreadStart;
  callbacks.VMDeath = OnVmDeath;
  jvmti->SetEventCallbacks(&callbacks, sizeof callbacks);
  return jvmti;
}

void SetEvents(jvmtiEnv* jvmti, jvmtiEventMode mode) {
  for (const jvmtiEvent event :
       {JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
        JVMTI_EVENT_THREAD_START, JVMTI_EVENT_VM_DEATH}) {
    jvmti->SetEventNotificationMode(mode, event, nullptr);
  }
}

}  // namespace weft::agent
