#ifndef WEFT_ANALYSIS_COLLECTION_CALLS_H_
#define WEFT_ANALYSIS_COLLECTION_CALLS_H_

#include <cstdint>
#include <string_view>

#include "classfile/constant_pool.h"

// What the JDK's collections do with their contents. Class names are in the file's form.
namespace weft {

enum class CollectionCall : uint8_t {
  kUnknown,
  kReads,
  kAdds,
  kRemoves,  // Or may: `compute` does when its function returns null.
  kViews,    // Its result can change the collection, as an iterator or a key set can.
};

bool IsCollectionClass(std::string_view name);

// Whether an object of exactly this class keeps its contents until a call removes them.
bool KeepsItsContents(std::string_view name);

// What a method does to its receiver, which is a collection or a view of one.
CollectionCall EffectOnReceiver(std::string_view method_name);

// Whether a method may leave its receiver with more entries, or with fewer. Replacing one is
// neither.
bool MayAdd(std::string_view method_name);
bool Shrinks(std::string_view method_name);

// Whether a method's result can change its receiver, as an iterator or a key set can.
bool Views(std::string_view method_name);

// Whether a method gives the number of its receiver's entries.
bool IsSizeCall(const classfile::MemberRef& method);

// Whether a method gives a view that has all its receiver's entries, as a key set does.
bool ViewsTheWhole(std::string_view method_name);

// Whether a method gives an element of its receiver, or a map's value, and leaves it there.
bool FetchesElement(const classfile::MemberRef& method);

// What a method does to a collection that it is passed.
CollectionCall EffectOnArgument(const classfile::MemberRef& method);

}  // namespace weft

#endif  // WEFT_ANALYSIS_COLLECTION_CALLS_H_
