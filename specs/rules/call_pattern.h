#ifndef WEFT_SPECS_RULES_CALL_PATTERN_H_
#define WEFT_SPECS_RULES_CALL_PATTERN_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::guards {

inline constexpr std::string_view kConstructor = "<init>";

// The calls that an event stands for.
struct CallPattern {
  struct Parameter {
    // As Java writes it: `int`, `byte[]`, `java.util.Map$Entry`, or without its package and outer
    // classes. Empty for any type.
    std::string type;
    std::string name;  // May be empty.
  };

  enum class Receiver : uint8_t { kAny, kNone, kObject };
  enum class Fit : uint8_t {
    kNo,
    kExactly,
    // The call has a class where the pattern has `Object`. It is the same method only if a bridge
    // leads from the one to the other, as it does for a generic parameter.
    kIfBridged,
  };

  // Leaves the receiver's type to the caller.
  Fit Match(std::string_view method_name, std::string_view descriptor) const;
  bool Admits(bool is_static) const {
    return receiver != (is_static ? Receiver::kObject : Receiver::kNone);
  }

  // As `a/B$C`. An instance method is matched on objects of these types and their subtypes, and a
  // static one where it is called through them. Constructors are not inherited: they match
  // `new T(...)`, and `super(...)` in a direct subclass.
  std::vector<std::string> types;
  std::string name;  // A glob, or `kConstructor`.
  std::vector<Parameter> parameters;
  bool more = false;  // Any further parameters may follow.
  Receiver receiver = Receiver::kAny;
};

// Whether `type`, written as for a parameter, names the type with this descriptor.
bool NamesType(std::string_view type, std::string_view descriptor);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_CALL_PATTERN_H_
