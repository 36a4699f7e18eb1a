#include "specs/crysl/labels.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "base/files/messages.h"

namespace weft::crysl {
namespace {

constexpr size_t kMostDeclaredLabels = 512;

}  // namespace

std::string_view Labels::Declare(guards::TokenReader& in, int item) {
  const int line = in.Peek().line;
  const std::string_view name = in.Name("a label");
  const auto [entry, is_new] = labels_.try_emplace(std::string(name), Label{line});
  if (!is_new) in.Fail(absl::StrCat("the label ", name, " is declared twice"));
  if (labels_.size() > kMostDeclaredLabels) in.Fail("a section has at most 512 labels");
  if (!in.Accept(":=")) {
    in.Expect(":");
    entry->second.items = {item};
    return name;
  }
  if (in.Sees(";")) return {};
  do {
    entry->second.members.emplace_back(in.Name("a label"));
  } while (in.Accept("|"));
  return {};
}

void Labels::Resolve(guards::TokenReader& in) {
  for (auto& [name, label] : labels_) {
    std::set<int> items;
    std::set<const Label*> seen = {&label};
    for (std::vector<const Label*> open = {&label}; !open.empty();) {
      const Label& next = *open.back();
      open.pop_back();
      items.insert(next.items.begin(), next.items.end());
      for (const std::string& member : next.members) {
        const auto found = labels_.find(member);
        if (found == labels_.end()) return in.FailAt(next.line, CheckDeclared(member));
        if (seen.insert(&found->second).second) open.push_back(&found->second);
      }
    }
    label = {label.line, {items.begin(), items.end()}};
  }
}

std::vector<int> Labels::Read(guards::TokenReader& in) const {
  const std::string_view name = in.Name("a label");
  in.Fail(CheckDeclared(name));
  return in.status().ok() ? ItemsOf(name) : std::vector<int>();
}

absl::Status Labels::CheckDeclared(std::string_view name) const {
  if (labels_.contains(name)) return absl::OkStatus();
  std::vector<std::string_view> names;
  for (const auto& [known, label] : labels_) names.push_back(known);
  return UnknownWordError("label", name, names);
}

}  // namespace weft::crysl
