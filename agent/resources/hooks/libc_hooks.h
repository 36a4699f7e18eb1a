#ifndef WEFT_AGENT_RESOURCES_HOOKS_LIBC_HOOKS_H_
#define WEFT_AGENT_RESOURCES_HOOKS_LIBC_HOOKS_H_

#include "agent/jvm/hotspot.h"

// Sees the memory, mappings and descriptors that the JDK's libraries and JNI libraries ask the C
// library for. What the JVM asks for itself is left out.
namespace weft::agent {

// Hooks the libraries that are loaded, and from now on each that Java code loads.
void HookLibraries(const HotSpot& hotspot);

// Hooks those that native code has loaded meanwhile. Call it every so often.
void HookNewLibraries();

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_LIBC_HOOKS_H_
