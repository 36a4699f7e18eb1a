#include "specs/entries/modelled_events.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "specs/rules/build_expr.h"

namespace weft {

void AddModelledEvents(const Models& models, guards::Rule& rule) {
  using guards::Rule;
  if (rule.follows == Rule::Follows::kNothing) return;
  const Does effect = rule.follows == Rule::Follows::kWrappers ? Does::kWraps : Does::kMirrors;
  for (const ModelEntry* entry : models.Entries()) {
    const std::optional<size_t> operand = entry->model.Operand(effect);
    if (!operand) continue;
    guards::Event event{.origin = entry->origin, .call = entry->call, .creates = true};
    std::erase_if(event.call.types, [](auto& type) { return absl::StrContains(type, '*'); });
    event.then.push_back({.kind = guards::Effect::Kind::kShare,
                          .value = *operand == kReceiver
                                       ? guards::Apply(guards::Expr::Op::kThis)
                                       : guards::Argument(static_cast<int>(*operand) - 1)});
    rule.events.push_back(std::move(event));
  }
}

}  // namespace weft
