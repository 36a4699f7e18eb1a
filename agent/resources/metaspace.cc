#include "agent/resources/metaspace.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

constexpr int64_t kClassesToOutdate = 25;
constexpr int64_t kShortestRunMillis = 2000;  // That is worth loading classes for.

// One of the counters that `jstat` reads, or null.
const char* PerfCounter(const HotSpot& hotspot, std::string_view name) {
  constexpr int kFirstEntryAt = 24;
  constexpr int kEntriesAt = 28;
  constexpr int kNameAt = 4;
  constexpr int kDataAt = 16;
  const auto field = hotspot.Address("PerfMemory", "_start");
  const char* const start =
      field && hotspot.IsSet("UsePerfData") ? Load<const char*>(*field) : nullptr;
  if (start == nullptr) return nullptr;
  const char* entry = start + Load<int32_t>(start + kFirstEntryAt);
  for (int left = Load<int32_t>(start + kEntriesAt); left > 0;
       --left, entry += Load<int32_t>(entry)) {
    if (entry + Load<int32_t>(entry + kNameAt) == name)
      return entry + Load<int32_t>(entry + kDataAt);
  }
  return nullptr;
}

// Null if `object` is, or if the call fails.
jobject CallFor(JNIEnv* jni, jobject object, const char* name, const char* descriptor) {
  if (object == nullptr) return nullptr;
  jmethodID method = jni->GetMethodID(jni->GetObjectClass(object), name, descriptor);
  jobject result = Threw(jni) ? nullptr : jni->CallObjectMethod(object, method);
  return Threw(jni) ? nullptr : result;
}

jobject MetaspaceUsage(JNIEnv* jni) {
  jclass factory = jni->FindClass("java/lang/management/ManagementFactory");
  if (Threw(jni)) return nullptr;
  jmethodID all = jni->GetStaticMethodID(factory, "getMemoryPoolMXBeans", "()Ljava/util/List;");
  jobject list = Threw(jni) ? nullptr : jni->CallStaticObjectMethod(factory, all);
  auto* const pools = static_cast<jobjectArray>(
      CallFor(jni, Threw(jni) ? nullptr : list, "toArray", "()[Ljava/lang/Object;"));
  for (jsize i = 0; pools != nullptr && i < jni->GetArrayLength(pools); ++i) {
    jobject pool = jni->GetObjectArrayElement(pools, i);
    if (TextOf(jni, static_cast<jstring>(CallFor(jni, pool, "getName", "()Ljava/lang/String;"))) ==
        "Metaspace")
      return CallFor(jni, pool, "getUsage", "()Ljava/lang/management/MemoryUsage;");
  }
  return nullptr;
}

}  // namespace

Metaspace::Metaspace(const HotSpot& hotspot)
    : used_(PerfCounter(hotspot, "sun.gc.metaspace.used")),
      committed_(PerfCounter(hotspot, "sun.gc.metaspace.capacity")) {}

void Metaspace::Poll(int64_t uptime_ms) {
  if (used_ == nullptr || committed_ == nullptr) return;
  const auto used = Load<int64_t>(used_);
  if (std::exchange(counter_seen_, used) == used) return;
  latest_ = {used, Load<int64_t>(committed_), uptime_ms};
  classes_then_ = classes_loaded;
}

Metaspace::Use Metaspace::Read(JNIEnv* jni, int64_t uptime_ms) {
  if (classes_loaded - classes_then_ < std::max(kClassesToOutdate, classes_loaded / 50))
    return latest_;
  if (jni == nullptr || uptime_ms < kShortestRunMillis) return {};
  const LocalFrame frame(jni, 64);
  jobject usage = MetaspaceUsage(jni);
  if (usage == nullptr) return {};
  const auto figure = [&](const char* name) {
    jfieldID field = jni->GetFieldID(jni->GetObjectClass(usage), name, "J");
    return Threw(jni) ? 0 : jni->GetLongField(usage, field);
  };
  classes_then_ = classes_loaded;
  return latest_ = {figure("used"), figure("committed"), uptime_ms};
}

}  // namespace weft::agent
