#ifndef WEFT_AGENT_JVM_HOTSPOT_H_
#define WEFT_AGENT_JVM_HOTSPOT_H_

#include <jvmti.h>

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace weft::agent {

inline constexpr int kNewestKnownJava = 25;

template <typename T>
T Load(const char* at) {
  T value;
  std::memcpy(static_cast<void*>(&value), at, sizeof(T));
  return value;
}

// What JVMTI does not tell, read from the tables that HotSpot exports for its own debugging tools.
// Of a release that is newer than any Weft knows, it reads nothing: every answer is empty.
class HotSpot {
 public:
  // Empty on any other JVM.
  static std::optional<HotSpot> Find(jvmtiEnv* jvmti);

  bool known() const { return library_ != nullptr; }

  // `G1`, `ZGC` and so on, or `unknown`.
  std::string Collector() const;
  // The heap's own count of collections, which a pause may read. Null if it is not exported.
  const unsigned* CollectionCounter() const;

  // Each is empty if this JVM does not export it.
  std::optional<uint64_t> Offset(std::string_view type, std::string_view field) const;
  std::optional<const char*> Address(std::string_view type, std::string_view static_field) const;
  std::optional<uint64_t> Size(std::string_view type) const;
  // From the `JNIEnv` of any thread to the start of HotSpot's record of that thread.
  std::optional<int64_t> ThreadFromJni(jvmtiEnv* jvmti, JNIEnv* jni) const;
  // Null if there is no such flag.
  template <typename T>
  T* Flag(std::string_view name) const {
    return static_cast<T*>(FlagAddress(name));
  }
  bool IsSet(std::string_view flag) const;
  void* Symbol(const char* exported_name) const;
  // Any in the JVM's own library.
  const void* SomeAddress() const;

 private:
  explicit HotSpot(void* library) : library_(library) {}

  void* FlagAddress(std::string_view flag) const;
  template <typename T>
  T Exported(const std::string& symbol) const;
  template <typename T>
  std::optional<T> Column(std::string_view table, std::string_view column, std::string_view type,
                          std::string_view field) const;

  void* library_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_HOTSPOT_H_
