#include "agent/resources/hooks/jvm_hooks.h"

#include <dlfcn.h>

#include <array>
#include <bit>
#include <new>
#include <string>

#include "agent/jvm/jvm.h"
#include "agent/jvm/method_ids.h"
#include "agent/resources/hooks/metaspace.h"
#include "agent/resources/hooks/sampler.h"
#include "agent/visit/visit.h"
#include "base/status_macros.h"

namespace weft::agent {
namespace {

// What each method was bound to.
struct {
  jlong (*allocate)(JNIEnv*, jobject, jlong) = nullptr;
  jlong (*reallocate)(JNIEnv*, jobject, jlong, jlong) = nullptr;
  void (*free)(JNIEnv*, jobject, jlong) = nullptr;
  void (*start)(JNIEnv*, jobject) = nullptr;
} bound;

// The way from a `Class` object to the flag that says whether it can be unloaded without its
// loader.
struct {
  jclass hooks = nullptr;
  jmethodID read = nullptr;
  int klass = 0;
  std::optional<uint64_t> loader_data;
  std::optional<uint64_t> flag;
} unloading;

void FindUnloadingFlag(JNIEnv* jni, const HotSpot& hotspot, jclass hooks) {
  const auto klass = hotspot.Address("java_lang_Class", "_klass_offset");
  unloading = {hooks, jni->GetStaticMethodID(hooks, "wordAt", "(Ljava/lang/Object;J)J"),
               klass ? Load<int>(*klass) : 0, hotspot.Offset("Klass", "_class_loader_data"),
               hotspot.Offset("ClassLoaderData", "_has_class_mirror_holder")};
}

bool IsHiddenClass(jvmtiEnv* jvmti, jclass type) {
  JvmtiBuffer<char> signature(jvmti);
  jvmti->GetClassSignature(type, signature.Out(), nullptr);
  return signature.Text().find('.') != std::string_view::npos;
}

// For a hidden class.
bool UnloadsAlone(JNIEnv* jni, jclass type) {
  if (unloading.klass == 0 || !unloading.loader_data || !unloading.flag) return true;
  const jlong klass =
      jni->CallStaticLongMethod(unloading.hooks, unloading.read, type, jlong{unloading.klass});
  if (Threw(jni) || klass == 0) return true;
  const auto* const data =
      Load<const char*>(std::bit_cast<const char*>(klass) + *unloading.loader_data);
  return Load<bool>(data + *unloading.flag);
}

jlong NoteBlock(JNIEnv* jni, jlong address, jlong bytes) {
  if (address == 0) return 0;
  ResourceSampler::Release(kUnsafeBlocks, address);
  ResourceSampler::Acquire(jni,
                           {kUnsafeBlocks, static_cast<uint64_t>(address), bytes, "Unsafe block"});
  return address;
}

jlong JNICALL AllocateMemory(JNIEnv* jni, jobject unsafe, jlong bytes) {
  return NoteBlock(jni, bound.allocate(jni, unsafe, bytes), bytes);
}

jlong JNICALL ReallocateMemory(JNIEnv* jni, jobject unsafe, jlong address, jlong bytes) {
  ResourceSampler::Release(kUnsafeBlocks, address);
  return NoteBlock(jni, bound.reallocate(jni, unsafe, address, bytes), bytes);
}

void JNICALL FreeMemory(JNIEnv* jni, jobject unsafe, jlong address) {
  ResourceSampler::Release(kUnsafeBlocks, address);
  bound.free(jni, unsafe, address);
}

void JNICALL StartWatchedThread(JNIEnv* jni, jobject thread) {
  bound.start(jni, thread);
  if (jni->ExceptionCheck() == JNI_FALSE)
    ResourceSampler::Acquire(jni, {kThreadStarts, 0, 1, kPlatformThread, thread});
}

// HotSpot keeps a native method's function right after its record, and an id leads to the record.
template <typename Function>
bool Wrap(JNIEnv* jni, const HotSpot& hotspot, const HookClasses& classes, jclass type,
          const Native& hook, Function*& earlier) {
  const std::optional<uint64_t> size = hotspot.Size("Method");
  jmethodID method = jni->GetMethodID(type, hook.name, hook.descriptor);
  if (Threw(jni) || !size) return false;
  void* const function =
      Load<void*>(Load<const char*>(reinterpret_cast<const char*>(method)) + *size);
  Dl_info library{};
  if (dladdr(function, &library) == 0) return false;
  earlier = reinterpret_cast<Function*>(function);
  classes.Bind(jni, type, {hook});
  return !Threw(jni);
}

void WrapUnsafe(JNIEnv* jni, const HotSpot& hotspot, const HookClasses& classes) {
  const bool old = classes.java_version() == 8;
  jclass unsafe = jni->FindClass(old ? "sun/misc/Unsafe" : "jdk/internal/misc/Unsafe");
  if (Threw(jni)) return;
  const auto wrap = [&](const std::string& name, const char* descriptor, auto* hook,
                        auto& earlier) {
    const std::string own = old ? name : name + "0";
    return Wrap(jni, hotspot, classes, unsafe, {own.c_str(), descriptor, Address(hook)}, earlier);
  };
  if (wrap("freeMemory", "(J)V", FreeMemory, bound.free) &&
      wrap("reallocateMemory", "(JJ)J", ReallocateMemory, bound.reallocate))
    wrap("allocateMemory", "(J)J", AllocateMemory, bound.allocate);
}

// A frame that an earlier agent wove may name an entry that this one lacks.
void WithSampler(jint entry, const auto& work) try {
  const Visit sampler(ResourceSampler::current);
  if (sampler->Serves(entry)) work(*sampler);
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is one sample less.
}

jlong JNICALL AddressOfGate(JNIEnv*, jclass) { return reinterpret_cast<jlong>(&gate); }
jdouble JNICALL Draw(JNIEnv*, jclass) { return ResourceSampler::DrawCountdown(); }

void JNICALL SampleHandle(JNIEnv* jni, jclass, jobject handle, jlong key, jlong amount,
                          jdouble rate, jint entry) {
  WithSampler(entry, [&](ResourceSampler& sampler) {
    sampler.Take(jni, {kFirstEntry + entry, static_cast<uint64_t>(key), amount, "", handle}, rate);
  });
}

void JNICALL ReleaseHandle(JNIEnv* jni, jclass, jobject handle, jlong key, jint entry) {
  WithSampler(entry,
              [&](ResourceSampler& sampler) { sampler.ReleaseHandle(jni, handle, key, entry); });
}

void JNICALL SampleOwner(JNIEnv* jni, jclass, jobject owner, jint entry) {
  if (owner != nullptr)
    WithSampler(entry, [&](ResourceSampler& sampler) { sampler.TakeOwner(jni, owner, entry); });
}

void JNICALL Adopt(JNIEnv* jni, jclass, jobject owner, jint entry) {
  WithSampler(entry, [&](ResourceSampler& sampler) { sampler.Adopt(jni, owner, entry); });
}

}  // namespace

absl::Status HookJvm(JNIEnv* jni, const HotSpot& hotspot, HookClasses& classes) {
  static bool hooked = false;
  if (std::exchange(hooked, true)) return absl::OkStatus();
  const LocalFrame frame(jni);
  WEFT_ASSIGN_OR_RETURN(
      jclass hooks, classes.Define(jni, "WeftResources",
                                   {{"gate", "()J", Address(AddressOfGate)},
                                    {"draw", "()D", Address(Draw)},
                                    {"sample", "(Ljava/lang/Object;JJDI)V", Address(SampleHandle)},
                                    {"release", "(Ljava/lang/Object;JI)V", Address(ReleaseHandle)},
                                    {"sampleOwner", "(Ljava/lang/Object;I)V", Address(SampleOwner)},
                                    {"adopt", "(Ljava/lang/Object;I)V", Address(Adopt)}}));
  WEFT_RETURN_IF_ERROR(Initialise(jni, {hooks}));
  FindUnloadingFlag(jni, hotspot, hooks);
  WrapUnsafe(jni, hotspot, classes);
  Wrap(jni, hotspot, classes, jni->FindClass("java/lang/Thread"),
       {"start0", "()V", Address(StartWatchedThread)}, bound.start);
  return absl::OkStatus();
}

// The event also comes for each loader that only asks for a class, as it does for a superclass.
void JNICALL OnClassDefined(jvmtiEnv* jvmti, JNIEnv* jni, jthread, jclass type) try {
  ++Metaspace::classes_loaded;
  jobject loader = nullptr;
  jvmti->GetClassLoader(type, &loader);
  if (loader == nullptr) return;
  std::array<jvmtiFrameInfo, 1> room;
  const std::span top = ReadFrames(jvmti, 0, room);
  const std::string method =
      !top.empty() && top[0].location < 0 ? NameOf(jvmti, top[0].method).name : "";
  if (!method.starts_with("define")) return;
  PlanForCallersReferences(jni);
  const bool anonymous = method.starts_with("defineAnonymous");
  const bool hidden = !anonymous && IsHiddenClass(jvmti, type);
  jint status = 0;
  jvmti->GetClassStatus(type, &status);
  // Only those two kinds are linked before their event. Any other that is was defined earlier.
  if (!anonymous && !hidden && (status & JVMTI_CLASS_STATUS_PREPARED) != 0) return;
  const bool alone = anonymous || (hidden && UnloadsAlone(jni, type));
  ResourceSampler::Acquire(jni,
                           {kDefinitions, 0, 1, kGeneratedClass, type, alone ? nullptr : loader});
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is one sample less.
}

}  // namespace weft::agent
