#ifndef WEFT_SPECS_CRYSL_LABELS_H_
#define WEFT_SPECS_CRYSL_LABELS_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "specs/rules/language/tokens.h"

namespace weft::crysl {

// The names of a rule's events, or of its exceptions. Each stands for one item, by its position,
// or is an aggregate of other labels, which may be declared after it. A fault fails the reader.
class Labels {
 public:
  // Reads `name :` and returns the name, which then stands for `item`; or reads all of
  // `name := a | b` and returns nothing.
  std::string_view Declare(guards::TokenReader& in, int item);
  // At the end of the section, gives the aggregates their items.
  void Resolve(guards::TokenReader& in);

  // Reads a label and returns its items.
  std::vector<int> Read(guards::TokenReader& in) const;
  absl::Status CheckDeclared(std::string_view name) const;
  // Of a declared label, in ascending order.
  const std::vector<int>& ItemsOf(std::string_view name) const {
    return labels_.find(name)->second.items;
  }

 private:
  struct Label {
    int line = 0;
    std::vector<int> items;
    std::vector<std::string> members;
  };

  std::map<std::string, Label, std::less<>> labels_;
};

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_LABELS_H_
