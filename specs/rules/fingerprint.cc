#include "specs/rules/fingerprint.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "classfile/class_file.h"

namespace weft::guards {
namespace {

constexpr size_t kDigits = 16;

// Writes a rule out without ambiguity.
class Writer {
 public:
  void Add(int64_t number) { absl::StrAppend(&text, number, ","); }
  void Add(const std::string& word) { absl::StrAppend(&text, word.size(), ":", word); }
  void Add(const Expr& expr) {
    AddAll(static_cast<int>(expr.op), expr.index, std::bit_cast<int64_t>(expr.number), expr.text,
           expr.operands);
  }
  void Add(const Flag& flag) { AddAll(static_cast<int>(flag.type), flag.initial); }
  void Add(const Check& check) { Add(check.condition); }
  void Add(const Effect& effect) {
    AddAll(static_cast<int>(effect.kind), effect.target, effect.value);
  }
  void Add(const CallPattern::Parameter& parameter) { Add(parameter.type); }
  void Add(const Event& event) {
    const CallPattern& call = event.call;
    AddAll(call.types, call.name, call.parameters, call.more, static_cast<int>(call.receiver));
    AddAll(event.creates, event.checks, event.before, event.ensures,
           event.when.value_or(Expr{Expr::Op::kNull}), event.then, event.otherwise);
  }
  template <typename T>
  void Add(const std::vector<T>& items) {
    Add(std::ssize(items));
    for (const T& item : items) Add(item);
  }
  void AddAll(const auto&... parts) { (Add(parts), ...); }

  std::string text;
};

}  // namespace

std::string FingerprintOf(const Rule& rule) {
  Writer writer;
  writer.AddAll(rule.types, rule.flags, rule.any_birth, rule.events, rule.at_end);
  return classfile::HashOf(writer.text).substr(0, kDigits);
}

}  // namespace weft::guards
