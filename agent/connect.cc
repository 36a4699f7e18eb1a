#include "agent/connect.h"

#include <cstring>
#include <exception>
#include <system_error>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/agent.h"
#include "agent/dump_server.h"
#include "agent/jvm.h"
#include "agent/results.h"
#include "classfile/descriptor.h"
#include "classfile/status_macros.h"

namespace weft::agent {
namespace {

// The JVM's callbacks carry no pointer of ours.
Agent* agent = nullptr;

// The last of `java.lang.Shutdown`'s slots. The program's own hooks run in an earlier one.
constexpr jint kShutdownSlot = 9;

jint JNICALL Record(JNIEnv* jni, jclass, jobject object, jint length, jint id) {
  return agent->tracker.Record(jni, object, length, id);
}

void JNICALL RecordSample(JNIEnv* jni, jclass, jobject object, jint length, jint id, jint level) {
  agent->tracker.RecordSample(jni, object, length, id, level);
}

jlong JNICALL FindCells(JNIEnv* jni, jclass, jlong id) { return agent->threads.Publish(jni, id); }
jobject JNICALL ThreadIdField(JNIEnv* jni, jclass) {
  jclass thread = jni->FindClass("java/lang/Thread");
  jfieldID field = jni->GetFieldID(thread, "tid", "J");
  return field == nullptr ? nullptr : jni->ToReflectedField(thread, field, JNI_FALSE);
}

jint JNICALL ArrayHeader(JNIEnv*, jclass) { return agent->layout.header; }
jint JNICALL Alignment(JNIEnv*, jclass) { return agent->layout.alignment; }

jint JNICALL Resolve(JNIEnv* jni, jclass, jint id, jclass type, jclass receiver) {
  const SiteRef& site = agent->sites.At(id);
  return ResolveResult(agent->jvmti, jni, site, agent->class_loads.WrappersFor(*site.owner),
                       agent->rows, type, receiver);
}

jobject JNICALL Bridge(JNIEnv* jni, jclass, jstring shape) {
  return agent->hook_classes.Bridge(jni, TextOf(jni, shape));
}

void JNICALL LeftUnwoven(JNIEnv*, jclass, jint id) {
  const SiteRef& site = agent->sites.At(id);
  agent->sites.Skip(
      {{classfile::JavaName(site.owner->woven.name), classfile::ToUtf8(site.method->name),
        "a Foo::new could not be linked through Weft; its objects count as indirect"}});
}

void JNICALL RunShutdownHook(JNIEnv* jni, jobject) { agent->OnShutdownHook(jni); }

void JNICALL OnClassLoad(jvmtiEnv* jvmti, JNIEnv* jni, jclass, jobject loader, const char* name,
                         jobject, jint size, const unsigned char* bytes, jint* new_size,
                         unsigned char** new_bytes) try {
  const Mute mute(agent->threads.Current());
  const int stale_classes = agent->facts.stale_classes();
  const std::string woven =
      agent->class_loads.OnLoad(jni, loader, name == nullptr ? "" : name,
                                {reinterpret_cast<const char*>(bytes), static_cast<size_t>(size)});
  if (stale_classes == 0 && agent->facts.stale_classes() > 0) agent->tracker.DistrustMetadata();
  if (woven.empty() || jvmti->Allocate(std::ssize(woven), new_bytes) != JVMTI_ERROR_NONE) return;
  std::memcpy(*new_bytes, woven.data(), woven.size());
  *new_size = static_cast<jint>(woven.size());
} catch (const std::exception& error) {
  agent->sites.Skip({{classfile::JavaName(name == nullptr ? "" : name), "", error.what()}});
}

void JNICALL OnSample(jvmtiEnv*, JNIEnv* jni, jthread, jobject object, jclass type, jlong bytes) {
  ThreadState& thread = agent->threads.Current();
  const double weight = agent->sampler.Weigh(thread, bytes);
  if (!thread.muted)
    agent->indirect.OnAllocation(jni, thread, {object, type, bytes, weight}, false);
}

void JNICALL OnThreadStart(jvmtiEnv*, JNIEnv* jni, jthread thread) {
  agent->threads.Publish(jni, thread);
  agent->sampler.OnThreadStart(agent->threads.Current());
}

void JNICALL OnPauseEnd(jvmtiEnv*) {
  agent->generations.OnPauseEnd();
  agent->housekeeper.Wake();
}

void JNICALL OnExhausted(jvmtiEnv*, JNIEnv*, jint, const void*, const char*) {
  agent->OnOutOfMemory();
}
void JNICALL OnVmDeath(jvmtiEnv*, JNIEnv*) { agent->OnVmDeath(); }

template <typename Function>
void* Address(Function* function) {
  return reinterpret_cast<void*>(function);
}

// Now, so that no probe ever runs or waits for a class initialiser.
absl::Status Initialise(JNIEnv* jni, std::initializer_list<jclass> classes) {
  for (jclass type : classes) {
    jni->GetMethodID(type, "hashCode", "()I");
    if (Threw(jni)) return absl::UnavailableError("this JVM cannot run Weft's hooks");
  }
  return absl::OkStatus();
}

// If it fails, as it does when the slot is taken, the capture waits for the JVM's death.
void AddShutdownHook(JNIEnv* jni, jclass hook) {
  jclass shutdown = jni->FindClass("java/lang/Shutdown");
  jmethodID add = jni->GetStaticMethodID(shutdown, "add", "(IZLjava/lang/Runnable;)V");
  if (Threw(jni)) return;
  jni->CallStaticVoidMethod(shutdown, add, kShutdownSlot, JNI_FALSE, jni->AllocObject(hook));
  Threw(jni);
}

absl::Status DefineClasses(JNIEnv* jni) {
  HookClasses& classes = agent->hook_classes;
  WEFT_ASSIGN_OR_RETURN(
      jclass hooks,
      classes.Define(jni, "WeftHooks",
                     {{"record", "(Ljava/lang/Object;II)I", Address(Record)},
                      {"recordSample", "(Ljava/lang/Object;III)V", Address(RecordSample)},
                      {"findCells", "(J)J", Address(FindCells)},
                      {"threadIdField", "()Ljava/lang/reflect/Field;", Address(ThreadIdField)},
                      {"arrayHeader", "()I", Address(ArrayHeader)},
                      {"alignment", "()I", Address(Alignment)}}));
  WEFT_ASSIGN_OR_RETURN(
      jclass shape,
      classes.Define(jni, "WeftShape",
                     {{"resolve", "(ILjava/lang/Class;Ljava/lang/Class;)I", Address(Resolve)}}));
  WEFT_ASSIGN_OR_RETURN(
      jclass linker,
      classes.Define(jni, "WeftLinker",
                     {{"bridge", "(Ljava/lang/String;)Ljava/lang/Class;", Address(Bridge)},
                      {"leftUnwoven", "(I)V", Address(LeftUnwoven)}}));
  WEFT_ASSIGN_OR_RETURN(jclass leak, classes.Define(jni, "WeftLeak", {}));
  WEFT_ASSIGN_OR_RETURN(
      jclass exit, classes.Define(jni, "WeftExit", {{"run", "()V", Address(RunShutdownHook)}}));
  WEFT_RETURN_IF_ERROR(Initialise(jni, {hooks, shape, linker, leak, exit}));
  agent->threads.Connect(jni, hooks);
  agent->injector.Connect(jni, leak);
  AddShutdownHook(jni, exit);
  return absl::OkStatus();
}

// Linking a class draws an identity hash. On the main thread that would shift the program's own
// hashes, and with them the order of its hash tables.
absl::Status DefineClassesOnAnotherThread(JavaVM* vm) try {
  absl::Status status = absl::UnavailableError("a thread could not join the JVM");
  std::thread([&] {
    JNIEnv* jni = nullptr;
    JavaVMAttachArgs arguments{JNI_VERSION_1_8, const_cast<char*>("Weft"), nullptr};
    if (vm->AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&jni), &arguments) != JNI_OK)
      return;
    {
      const LocalFrame frame(jni, 64);
      status = DefineClasses(jni);
    }
    vm->DetachCurrentThread();
  }).join();
  return status;
} catch (const std::system_error& error) {
  return absl::UnavailableError(error.what());
}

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
  return jvmti;
}

void EnableEvents(jvmtiEnv* jvmti) {
  jvmtiEventCallbacks callbacks{};
  callbacks.ClassFileLoadHook = OnClassLoad;
  callbacks.GarbageCollectionFinish = OnPauseEnd;
  callbacks.ResourceExhausted = OnExhausted;
  callbacks.SampledObjectAlloc = OnSample;
  callbacks.ThreadStart = OnThreadStart;
  callbacks.VMDeath = OnVmDeath;
  jvmti->SetEventCallbacks(&callbacks, sizeof callbacks);
  for (const jvmtiEvent event :
       {JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
        JVMTI_EVENT_RESOURCE_EXHAUSTED, JVMTI_EVENT_THREAD_START, JVMTI_EVENT_VM_DEATH}) {
    jvmti->SetEventNotificationMode(JVMTI_ENABLE, event, nullptr);
  }
}

void StartDumpServer() {
  const std::optional<MemDefenderConfig>& wanted = agent->config.memdefender;
  if (!wanted || !wanted->dump_port) return;
  const absl::Status status = ServeDumps(*wanted->dump_port, wanted->app_name,
                                         [] { return agent->TakeCapture("dump", false); });
  if (!status.ok()) Say(absl::StrCat("dumps are not served: ", status.message()));
}

}  // namespace

absl::Status Connect(JavaVM* vm, JNIEnv* jni, Settings settings) {
  const LocalFrame frame(jni, 64);
  WEFT_ASSIGN_OR_RETURN(jvmtiEnv * jvmti, NewEnvironment(vm));
  if (HookClasses::AlreadyDefined(jvmti, jni)) {
    jvmti->DisposeEnvironment();
    return absl::AlreadyExistsError("the agent is already loaded; this second copy does nothing");
  }
  const std::optional<HotSpot> hotspot = HotSpot::Find(jvmti);
  if (!hotspot || JavaVersion(jvmti) < 8 || !Follower::CanFollow(jni)) {
    return absl::UnavailableError("Weft needs a HotSpot JVM of version 8 or later");
  }
  agent = new Agent(jvmti, jni, *hotspot, std::move(settings));
  const Mute mute(agent->threads.Current());
  WEFT_RETURN_IF_ERROR(DefineClassesOnAnotherThread(vm));
  EnableEvents(jvmti);
  jthread current = nullptr;
  jvmti->GetCurrentThread(&current);
  agent->threads.Publish(jni, current);
  agent->class_loads.WeaveEarlierClasses(jni);
  agent->StartIndirect(jni);
  if (FollowsObjects(agent->config.track) || agent->generations.needs_polling()) {
    if (!agent->housekeeper.Start(jvmti, jni)) Say("the agent's own thread could not start");
  }
  StartDumpServer();
  return absl::OkStatus();
}

}  // namespace weft::agent
