#include "agent/resources/hooks/loaded_objects.h"

// It is not exported, so only the unwinder that is linked into this library gets it.
extern "C" int dl_iterate_phdr(weft::agent::ObjectVisitor visit, void* data) {
  return weft::agent::VisitObjectForUnwinder(visit, data);
}
