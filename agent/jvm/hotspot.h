#ifndef WEFT_AGENT_JVM_HOTSPOT_H_
#define WEFT_AGENT_JVM_HOTSPOT_H_

#include <jvmti.h>

#include <optional>
#include <string>
#include <string_view>

namespace weft::agent {

// What JVMTI does not tell, read from the tables that HotSpot exports for its own debugging tools.
class HotSpot {
 public:
  // Empty on any other JVM.
  static std::optional<HotSpot> Find(jvmtiEnv* jvmti);

  // `G1`, `ZGC` and so on.
  std::string Collector() const;
  // The heap's own count of collections, which a pause may read. Null if it is not exported.
  const unsigned* CollectionCounter() const;

 private:
  explicit HotSpot(void* library) : library_(library) {}

  template <typename T>
  T Exported(const std::string& symbol) const;
  template <typename T>
  std::optional<T> Column(std::string_view table, std::string_view column, std::string_view type,
                          std::string_view field) const;
  bool IsSet(std::string_view flag) const;

  void* library_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_HOTSPOT_H_
