#ifndef WEFT_AGENT_JVM_PRIVATE_SYMBOLS_H_
#define WEFT_AGENT_JVM_PRIVATE_SYMBOLS_H_

#include <span>
#include <string>
#include <vector>

namespace weft::agent {

// The addresses of what a loaded library does not export, from the symbol table in its file.
// `inside` is any address in the library. Empty unless the table has all the names, and the file is
// still the one that was loaded.
std::vector<const void*> FindPrivateSymbols(const void* inside, std::span<const std::string> names);

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_PRIVATE_SYMBOLS_H_
