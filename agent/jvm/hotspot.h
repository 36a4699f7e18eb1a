#ifndef WEFT_AGENT_JVM_HOTSPOT_H_
#define WEFT_AGENT_JVM_HOTSPOT_H_

#include <jvmti.h>

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace weft::agent {

template <typename T>
T Load(const char* at) {
  T value;
  std::memcpy(static_cast<void*>(&value), at, sizeof(T));
  return value;
}

// What JVMTI does not tell, read from the tables that HotSpot exports for its own debugging tools.
class HotSpot {
 public:
  // Empty on any other JVM.
  static std::optional<HotSpot> Find(jvmtiEnv* jvmti);

  // `G1`, `ZGC` and so on.
  std::string Collector() const;
  // The heap's own count of collections, which a pause may read. Null if it is not exported.
  const unsigned* CollectionCounter() const;

  // Each is empty if this JVM does not export it.
  std::optional<uint64_t> Offset(std::string_view type, std::string_view field) const;
  std::optional<const char*> Address(std::string_view type, std::string_view static_field) const;
  std::optional<uint64_t> Size(std::string_view type) const;
  bool IsSet(std::string_view flag) const;
  // Any in the JVM's own library.
  const void* SomeAddress() const;

 private:
  explicit HotSpot(void* library) : library_(library) {}

  template <typename T>
  T Exported(const std::string& symbol) const;
  template <typename T>
  std::optional<T> Column(std::string_view table, std::string_view column, std::string_view type,
                          std::string_view field) const;

  void* library_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_HOTSPOT_H_
