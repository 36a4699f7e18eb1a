#include "agent/jvm/hotspot.h"

#include <dlfcn.h>

#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"

namespace weft::agent {

std::optional<HotSpot> HotSpot::Find(jvmtiEnv* jvmti) {
  Dl_info info{};
  if (dladdr(reinterpret_cast<void*>(jvmti->functions->GetPhase), &info) == 0) return std::nullopt;
  void* const library = dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr || dlsym(library, "gHotSpotVMStructs") == nullptr) return std::nullopt;
  return HotSpot(JavaVersion(jvmti) <= kNewestKnownJava ? library : nullptr);
}

void* HotSpot::Symbol(const char* exported_name) const {
  return known() ? dlsym(library_, exported_name) : nullptr;
}

template <typename T>
T HotSpot::Exported(const std::string& symbol) const {
  const void* const address = Symbol(symbol.c_str());
  return address == nullptr ? T{} : Load<T>(static_cast<const char*>(address));
}

// `table` is `Struct`, which has an entry for each field, or `Type`, for which `field` is empty.
template <typename T>
std::optional<T> HotSpot::Column(std::string_view table, std::string_view column,
                                 std::string_view type, std::string_view field) const {
  const auto number = [&](std::string_view name) {
    return Exported<uint64_t>(absl::StrCat("gHotSpotVM", table, "Entry", name));
  };
  const uint64_t stride = number("ArrayStride");
  const uint64_t type_at = number("TypeNameOffset");
  const uint64_t field_at = field.empty() ? 0 : number("FieldNameOffset");
  const char* entry = Exported<const char*>(absl::StrCat("gHotSpotVM", table, "s"));
  if (entry == nullptr || stride == 0) return std::nullopt;
  for (; Load<const char*>(entry + type_at) != nullptr; entry += stride) {
    if (Load<const char*>(entry + type_at) == type &&
        (field.empty() || Load<const char*>(entry + field_at) == field)) {
      return Load<T>(entry + number(absl::StrCat(column, "Offset")));
    }
  }
  return std::nullopt;
}

std::optional<uint64_t> HotSpot::Offset(std::string_view type, std::string_view field) const {
  return Column<uint64_t>("Struct", "Offset", type, field);
}

std::optional<const char*> HotSpot::Address(std::string_view type,
                                            std::string_view static_field) const {
  return Column<const char*>("Struct", "Address", type, static_field);
}

std::optional<uint64_t> HotSpot::Size(std::string_view type) const {
  return Column<uint64_t>("Type", "Size", type, "");
}

std::optional<int64_t> HotSpot::ThreadFromJni(jvmtiEnv* jvmti, JNIEnv* jni) const {
  const std::optional<uint64_t> size = Size("JavaThread");
  if (!size) return std::nullopt;
  const LocalFrame frame(jni);
  jthread thread = nullptr;
  jvmti->GetCurrentThread(&thread);
  jfieldID field = jni->GetFieldID(jni->FindClass("java/lang/Thread"), "eetop", "J");
  if (Threw(jni) || thread == nullptr) return std::nullopt;
  const int64_t offset = jni->GetLongField(thread, field) - reinterpret_cast<int64_t>(jni);
  if (offset >= 0 || -offset >= static_cast<int64_t>(*size)) return std::nullopt;
  return offset;
}

void* HotSpot::FlagAddress(std::string_view flag) const {
  for (const std::string_view type : {"JVMFlag", "Flag"}) {
    const auto size = Size(type);
    const auto flags = Address(type, "flags");
    const auto count = Address(type, "numFlags");
    const auto name_at = Offset(type, "_name");
    const auto value_at = Offset(type, "_addr");
    if (!size || !flags || !count || !name_at || !value_at) continue;
    for (size_t i = 0; i < Load<size_t>(*count); ++i) {
      const char* const entry = Load<const char*>(*flags) + i * *size;
      const char* const name = Load<const char*>(entry + *name_at);
      if (name != nullptr && name == flag) return Load<void*>(entry + *value_at);
    }
  }
  return nullptr;
}

bool HotSpot::IsSet(std::string_view flag) const {
  const bool* const value = Flag<bool>(flag);
  return value != nullptr && *value;
}

const void* HotSpot::SomeAddress() const { return Symbol("gHotSpotVMStructs"); }

std::string HotSpot::Collector() const {
  if (!known()) return "unknown";
  if (IsSet("UseZGC")) return "ZGC";
  for (const char* name : {"G1", "Parallel", "Serial", "Shenandoah", "ConcMarkSweep", "Epsilon"}) {
    if (IsSet(absl::StrCat("Use", name, "GC"))) return name;
  }
  return "Serial";  // JDK 8 sets no flag when it falls back to it.
}

const unsigned* HotSpot::CollectionCounter() const {
  const auto heap = Address("Universe", "_collectedHeap");
  const auto offset = Offset("CollectedHeap", "_total_collections");
  if (!heap || !offset) return nullptr;
  return reinterpret_cast<const unsigned*>(Load<const char*>(*heap) + *offset);
}

}  // namespace weft::agent
