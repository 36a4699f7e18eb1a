#include "agent/resources/jvm_limits.h"

#include <algorithm>

#include "agent/jvm/jvm.h"
#include "agent/resources/hooks/sources.h"
#include "agent/resources/limits.h"

namespace weft::agent {
namespace {

constexpr int64_t kManyMappings = 10;

// What the JDK counts against its limit. Its class must have been used.
int64_t ReservedForBuffers(JNIEnv* jni) {
  const LocalFrame frame(jni);
  jclass bits = jni->FindClass("java/nio/Bits");
  if (Threw(jni)) return 0;
  for (const char* name : {"TOTAL_CAPACITY", "totalCapacity"}) {
    jfieldID field = jni->GetStaticFieldID(bits, name, "Ljava/util/concurrent/atomic/AtomicLong;");
    jobject counter = Threw(jni) ? nullptr : jni->GetStaticObjectField(bits, field);
    if (counter == nullptr) continue;
    jfieldID value = jni->GetFieldID(jni->GetObjectClass(counter), "value", "J");
    return Threw(jni) ? 0 : jni->GetLongField(counter, value);
  }
  return 0;
}

}  // namespace

std::vector<ResourceLimit> LimitsOf(JNIEnv* jni, const HotSpot& hotspot, const Usage& usage) {
  std::vector<ResourceLimit> limits;
  for (const auto& limit : {MemoryLimit(), ThreadLimit()}) {
    if (limit) limits.push_back(*limit);
  }
  if (usage.descriptors) limits.push_back(DescriptorLimit(*usage.descriptors));
  const auto flag = [&](std::string_view name) {
    const auto* const value = hotspot.Flag<uint64_t>(name);
    return value == nullptr || *value >> 50 != 0 ? 0 : static_cast<int64_t>(*value);
  };
  if (const int64_t most = flag("MaxMetaspaceSize"); most > 0 && usage.metaspace_bytes > 0)
    limits.push_back({LimitKind::kMetaspace, "-XX:MaxMetaspaceSize", most, usage.metaspace_bytes});
  if (std::ranges::count(usage.samples, kMappings, &Acquisition::channel) >= kManyMappings) {
    if (const std::optional<ResourceLimit> limit = MappingLimit()) limits.push_back(*limit);
  }
  double capped = 0;
  bool has_buffers = false;
  for (const Acquisition& sample : usage.samples) {
    if (sample.channel != kUnsafeBlocks || !sample.source->head.capped) continue;
    capped += sample.weight * static_cast<double>(sample.amount);
    has_buffers |= sample.owner != nullptr;
  }
  if (capped == 0) return limits;
  const int64_t most = flag("MaxDirectMemorySize");
  limits.push_back(
      {LimitKind::kBuffers,
       most > 0 ? "-XX:MaxDirectMemorySize" : "-XX:MaxDirectMemorySize, by default the heap's size",
       most > 0 ? most : usage.most_heap_bytes,
       std::max(static_cast<int64_t>(capped), has_buffers ? ReservedForBuffers(jni) : 0)});
  return limits;
}

}  // namespace weft::agent
