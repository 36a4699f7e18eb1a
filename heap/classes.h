#ifndef WEFT_HEAP_CLASSES_H_
#define WEFT_HEAP_CLASSES_H_

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

// What a walk must be told of a heap's classes. Names are in the class file's form, and their text
// belongs to whoever describes the heap.
namespace weft::heap {

// One object, in whatever way its heap numbers them. 0 is null.
using Ref = uint64_t;

struct FieldInfo {
  std::string_view name;
  std::string_view descriptor;
  uint32_t slot = 0;  // How the heap finds it in an object or, if static, in the class's mirror.
  bool is_static = false;
};

struct Shape;

struct ClassInfo {
  std::string_view name;
  Ref mirror = 0;  // Its `Class` object.
  bool jdk = false;
  bool permanent = false;   // It is never unloaded, so its statics are roots.
  bool collection = false;  // A `Map` or a `Collection`.
  // For the heap's own use.
  uint64_t handle = 0;
  int32_t layout = 0;

  // From `ClassSource::Describe`. Primitive fields but `int` and `long` may be left out.
  bool described = false;
  ClassInfo* super = nullptr;
  std::vector<FieldInfo> fields;  // Those that it declares.

  // The walk's.
  const Shape* shape = nullptr;
  int64_t objects = 0;
  int64_t bytes = 0;
};

// The part of a heap that a walk seldom asks.
class ClassSource {
 public:
  virtual ~ClassSource() = default;

  // The oldest first, so that a class that loads does not take over an earlier one's paths.
  virtual std::deque<ClassInfo>& classes() = 0;
  // Sets `super` and `fields`. Most classes are never asked about.
  virtual void Describe(ClassInfo& type) = 0;
  // An `int` or `long` field.
  virtual int64_t Number(Ref object, const FieldInfo& field) = 0;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_CLASSES_H_
