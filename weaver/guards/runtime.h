#ifndef WEFT_WEAVER_GUARDS_RUNTIME_H_
#define WEFT_WEAVER_GUARDS_RUNTIME_H_

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "specs/rules/rule.h"

namespace weft::guards {

// What routines need to know of the JVM that will run them.
struct Runtime {
  // The key of a rule in the state table; see WeftEntry.java. Marks have the one after the last.
  int32_t KeyOf(uint32_t rule) const {
    return 2 * (first_rule + rule) + (rule < rules.size() && !rules[rule].at_end.empty() ? 1 : 0);
  }

  std::span<const Rule> rules;
  uint32_t first_rule = 0;  // After those of earlier attachments.
  // Descriptors of the JIT's annotations.
  std::string force_inline;
  std::string hidden;
  // Whether generated code can name this class: it is public, and the boot loader's.
  std::function<bool(std::string_view)> can_name;
  bool attached = false;  // Arrays may then have earned marks that nobody saw.
};

// The classes of agent/java that routines call.
inline constexpr std::string_view kAnswers = "java/lang/WeftAnswers";
inline constexpr std::string_view kFields = "java/lang/WeftFields";
inline constexpr std::string_view kGuards = "java/lang/WeftGuards";
inline constexpr std::string_view kPredicates = "java/lang/WeftPredicates";
inline constexpr std::string_view kState = "java/lang/WeftState";
inline constexpr std::string_view kStates = "java/lang/WeftStates";
inline constexpr std::string_view kValues = "java/lang/WeftValues";

inline constexpr std::string_view kObjectType = "Ljava/lang/Object;";
inline constexpr std::string_view kStateType = "Ljava/lang/WeftState;";

}  // namespace weft::guards

#endif  // WEFT_WEAVER_GUARDS_RUNTIME_H_
