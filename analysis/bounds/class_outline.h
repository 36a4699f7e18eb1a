#ifndef WEFT_ANALYSIS_BOUNDS_CLASS_OUTLINE_H_
#define WEFT_ANALYSIS_BOUNDS_CLASS_OUTLINE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "classfile/class_file.h"
#include "classfile/code.h"
#include "specs/models/models.h"

namespace weft::bounds {

// What a constant names, as far as it bears on collections.
struct Mention {
  bool holder : 1 = false;      // A field for a container of the JDK's, or an array of objects.
  bool collection : 1 = false;  // A field for a collection.
  bool measures : 1 = false;    // A method that gives a size.
  // These two are known once the code is read.
  bool adds : 1 = false;
  bool shrinks : 1 = false;
};

// What one class's constants and instructions say without dataflow, which spares most of its
// methods from being summarised, and most classes from being decoded.
class ClassOutline {
 public:
  // Both are positions in the class.
  struct Call {
    uint16_t callee;
    uint16_t caller;
  };

  ClassOutline(const classfile::ClassFile& file, const Models& models);

  const Models& models() const { return models_; }
  // Of a method without a model, what its name suggests it would do to a collection.
  Model ModelOf(const classfile::MemberRef& callee) const;

  bool has_holders() const { return has_holders_; }
  bool has_sizes() const { return has_sizes_; }
  Mention At(uint16_t constant) const {
    return constant < mentions_.size() ? mentions_[constant] : Mention();
  }

  // Decodes the methods. All that follows needs it.
  void ReadCode();

  bool has_damaged_methods() const { return has_damaged_methods_; }
  // Empty for a method that has none, or is damaged.
  const std::optional<classfile::Code>& CodeOf(const classfile::Member& method) const {
    return Of(method).code;
  }
  // The method that a constant names, or null if the class does not declare it.
  const classfile::Member* Callee(uint16_t constant) const;

  // The calls to the method at a position, from within the class.
  std::span<const Call> CallsTo(uint16_t callee) const;

  // Whether the method itself asks for a size.
  bool Measures(const classfile::Member& method) const { return Of(method).measures; }
  // False if its summary can have no effect that enforces a limit. Only for a class with sizes.
  bool MayResize(const classfile::Member& method) const { return Of(method).resizes; }
  bool MayAddToField(const classfile::Member& method) const {
    return Of(method).adds && Of(method).sees_holder;
  }

 private:
  struct Method {
    std::optional<classfile::Code> code;
    bool adds = false;
    bool measures = false;
    // These may also come from the methods that it calls.
    bool resizes = false;
    bool sees_holder = false;
  };

  const Method& Of(const classfile::Member& method) const {
    return methods_[&method - file_.methods.data()];
  }
  void FindCallees();
  void Scan(uint16_t position, const classfile::Code& code);
  // Gives a trait to all that call a method which has it, if `passes` that method's descriptor.
  void Spread(bool Method::*trait, bool (*passes)(std::string_view descriptor));

  const classfile::ClassFile& file_;
  const Models& models_;
  std::vector<Mention> mentions_;                  // By constant.
  std::vector<const classfile::Member*> callees_;  // By constant.
  std::vector<Method> methods_;                    // In the class's order.
  std::vector<Call> calls_;                        // Sorted by callee.
  bool has_holders_ = false;
  bool has_sizes_ = false;
  bool has_damaged_methods_ = false;
};

}  // namespace weft::bounds

#endif  // WEFT_ANALYSIS_BOUNDS_CLASS_OUTLINE_H_
