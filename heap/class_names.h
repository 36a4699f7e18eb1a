#ifndef WEFT_HEAP_CLASS_NAMES_H_
#define WEFT_HEAP_CLASS_NAMES_H_

#include <string>
#include <string_view>

// The names of loaded classes. That of a hidden class ends in an address, after a `+` in the JVM's
// own tables and after a `.` in JVMTI's.
namespace weft::heap {

// Without what makes a hidden class's name unique, which differs from run to run.
std::string_view StableName(std::string_view name);

// The same, as Java writes it.
std::string SpelledClass(std::string_view name);

// Whether the JVM may unload a class that its loader outlives.
bool UnloadsAlone(std::string_view name);

}  // namespace weft::heap

#endif  // WEFT_HEAP_CLASS_NAMES_H_
