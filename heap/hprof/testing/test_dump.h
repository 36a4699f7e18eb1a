#ifndef WEFT_HEAP_HPROF_TESTING_TEST_DUMP_H_
#define WEFT_HEAP_HPROF_TESTING_TEST_DUMP_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "heap/hprof/records/format.h"

namespace weft::hprof {

// Writes heap dumps. Without `Unsafe` in them, objects have the sizes of HotSpot's defaults.
class TestDump {
 public:
  using Id = uint64_t;
  using Ids = std::vector<Id>;

  struct Class {
    std::string name;
    Id super = 0;
    std::vector<std::string> fields;  // References, but for those that start with `int `.
    std::vector<std::pair<std::string, Id>> statics;
    Id loader = 0;
  };

  // Ids are `id_step` apart.
  explicit TestDump(int id_bytes = 8, uint64_t id_step = 64)
      : id_bytes_(id_bytes), step_(id_step) {}

  Id NewId() { return 4096 + step_ * ++ids_; }

  Id AddClass(Class type) {
    const Id id = NewId();
    Record(0x02, U(4, ++serials_) + I(id) + U(4, 0) + I(Text(type.name)));
    serial_of_[type.name] = serials_;
    if (type.super == 0 && type.name != "java/lang/Object") type.super = object_;
    heap_ += U(1, kClass) + I(id) + U(4, 0) + I(type.super) + I(type.loader) + I(0) + I(0) + I(0) +
             I(0) + U(4, 0) + U(2, 0) + U(2, type.statics.size());
    for (const auto& [name, value] : type.statics) heap_ += I(Text(name)) + Typed(name, value);
    heap_ += U(2, type.fields.size());
    for (const std::string& name : type.fields) heap_ += I(Text(name)) + Typed(name, 0).front();
    classes_[id] = std::move(type);
    return id;
  }

  // Its own class's values come first. Those that are left out are 0.
  Id Instance(Id type, Ids values = {}, Id id = 0) {
    std::string data;
    for (Id owner = type; owner != 0; owner = classes_[owner].super) {
      for (const std::string& name : classes_[owner].fields) {
        data += Typed(name, values.empty() ? 0 : values.front()).substr(1);
        if (!values.empty()) values.erase(values.begin());
      }
    }
    return Object(kInstance, id, I(type) + U(4, data.size()) + data);
  }

  Id Array(const Ids& elements, Id type = 0, Id id = 0) {
    std::string data = U(4, elements.size()) + I(type == 0 ? object_array_ : type);
    for (const Id element : elements) data += I(element);
    return Object(kObjectArray, id, data);
  }

  // It takes 16 bytes more than its contents.
  Id Bytes(std::string_view contents) {
    return Object(kPrimitiveArray, 0, U(4, contents.size()) + U(1, kByte) + std::string(contents));
  }
  Id Bytes(size_t count) { return Bytes(std::string(count, '\0')); }
  Id String(std::string_view text) { return Instance(string_, {Bytes(text)}); }
  Id Weak(Id target) { return Instance(weak_, {target}); }

  // An `ArrayList` takes 24 bytes and its array.
  Id List(const Ids& elements) { return Instance(list_, {Array(elements), elements.size()}); }
  // One of `count` arrays, each of 1,016 bytes.
  Id ListOfKilobytes(size_t count) {
    Ids elements;
    while (elements.size() < count) elements.push_back(Bytes(1000));
    return List(elements);
  }

  // A thread whose frames, from the top, are in methods `m0`, `m1` of `a/Worker` with these locals.
  Id Thread(std::string_view name, const std::vector<Ids>& locals, Id context_loader = 0) {
    const Id thread = Instance(thread_, {String(name), context_loader});
    const uint32_t serial = ++serials_;
    std::string trace = U(4, serial) + U(4, serial) + U(4, locals.size());
    for (size_t i = 0; i < locals.size(); ++i) {
      const Id frame = NewId();
      Record(0x04, I(frame) + I(Text("m" + std::to_string(i))) + I(0) + I(0) +
                       U(4, serial_of_["a/Worker"]) + U(4, 10 + i));
      trace += I(frame);
      for (const Id local : locals[i])
        roots_ += U(1, kJavaFrame) + I(local) + U(4, serial) + U(4, i);
    }
    Record(0x05, trace);
    roots_ += U(1, kThread) + I(thread) + U(4, serial) + U(4, serial);
    return thread;
  }

  void AddRaw(std::string_view record) { heap_ += record; }
  // Where the next record of the heap will be, if no class is added after it.
  size_t offset() const { return kHeaderBytes + records_.size() + 9 + heap_.size(); }

  std::string Finish(int64_t time_ms = 1'700'000'000'000) const {
    return std::string("JAVA PROFILE 1.0.2") + '\0' + U(4, id_bytes_) + U(8, time_ms) + records_ +
           Head(0x1C, heap_.size()) + heap_ + Head(0x1C, roots_.size()) + roots_ + Head(0x2C, 0);
  }

 private:
  static std::string U(int bytes, uint64_t value) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(value >> 8 * bytes);
    return text;
  }
  static std::string Head(uint8_t tag, size_t length) { return U(1, tag) + U(4, 0) + U(4, length); }
  std::string I(Id id) const { return U(id_bytes_, id); }
  std::string Typed(std::string_view name, uint64_t value) const {
    return name.starts_with("int ") ? U(1, kInt) + U(4, value) : U(1, kObject) + I(value);
  }
  void Record(uint8_t tag, const std::string& body) { records_ += Head(tag, body.size()) + body; }

  Id Text(const std::string& text) {
    const auto [entry, added] = texts_.try_emplace(text, texts_.size() + 1);
    if (added) Record(0x01, I(entry->second) + text.substr(text.starts_with("int ") ? 4 : 0));
    return entry->second;
  }

  Id Object(HeapTag tag, Id id, const std::string& rest) {
    if (id == 0) id = NewId();
    heap_ += U(1, tag) + I(id) + U(4, 0) + rest;
    return id;
  }

  const int id_bytes_;
  const uint64_t step_;
  uint64_t ids_ = 0;
  uint32_t serials_ = 0;
  std::string records_;
  std::string heap_;
  std::string roots_;
  std::map<std::string, Id> texts_;
  std::map<std::string, uint32_t> serial_of_;
  std::map<Id, Class> classes_;
  Id object_ = AddClass({"java/lang/Object"});
  Id class_ = AddClass({"java/lang/Class", 0, {"classLoader"}});
  Id object_array_ = AddClass({"[Ljava/lang/Object;"});
  Id string_ = AddClass({"java/lang/String", 0, {"value"}});
  Id list_ = AddClass({"java/util/ArrayList", 0, {"elementData", "int size"}});
  Id weak_ = AddClass({"java/lang/ref/WeakReference",
                       AddClass({"java/lang/ref/Reference", 0, {"referent", "queue", "next"}})});
  Id thread_ = AddClass({"java/lang/Thread", 0, {"name", "contextClassLoader"}});
  Id worker_ = AddClass({"a/Worker"});
};

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_TESTING_TEST_DUMP_H_
