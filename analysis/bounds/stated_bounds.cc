#include "analysis/bounds/stated_bounds.h"

#include <set>
#include <string>
#include <tuple>

#include "analysis/places.h"
#include "classfile/descriptor.h"

namespace weft::bounds {
namespace {

// A comparison with less only asks whether the collection is empty, or has a single entry.
constexpr int64_t kLeastLimit = 2;

// The limit's field, if it can be read from where the structure is found.
std::string LimitField(const classfile::ConstantPool& pool, const Term& limit,
                       std::string_view owner, TermId object) {
  if (limit.kind != Term::kStatic && limit.kind != Term::kField) return "";
  const classfile::MemberRef field = pool.Member(limit.number);
  const bool at_hand =
      limit.kind == Term::kStatic ? field.owner == owner : object != 0 && limit.of == object;
  const bool counts = field.descriptor == "I" || field.descriptor == "J";
  return at_hand && counts ? classfile::ToUtf8(field.name) : "";
}

}  // namespace

std::optional<Bound> StatedBound(const classfile::ClassFile& file, const classfile::Member& method,
                                 const Terms& terms, const SizeCheck& check) {
  const Term limit = terms[check.limit];
  if (limit.kind == Term::kUnknown || limit.kind >= Term::kSize ||
      (limit.kind == Term::kConstant && limit.number < kLeastLimit)) {
    return std::nullopt;
  }
  // Every caller of a private method is in sight, and states the check with what it passes.
  if (limit.kind == Term::kParameter && (method.access & classfile::kAccPrivate) != 0) {
    return std::nullopt;
  }

  Bound bound;
  TermId structure = check.collection;
  if (terms[structure].kind == Term::kElement) {
    bound.kind = BoundKind::kEachElement;
    structure = terms[structure].of;
  }
  const Term place = terms[structure];
  const std::string method_name = classfile::ToUtf8(file.pool.Utf8(method.name));
  std::string_view owner = file.Name();
  TermId object = 0;  // The one that has the structure, or is it.
  if (place.kind == Term::kField || place.kind == Term::kStatic) {
    const classfile::MemberRef field = file.pool.Member(place.number);
    owner = field.owner;
    bound.field = classfile::ToUtf8(field.name);
    if (bound.field.empty()) return std::nullopt;
    object = place.of;
  } else if (place.kind == Term::kThis) {
    object = structure;
  } else if (place.kind == Term::kMade) {
    bound.method = method_name;
  } else {
    return std::nullopt;
  }

  bound.owner = classfile::JavaName(owner);
  if (limit.kind == Term::kConstant) bound.limit = limit.number;
  bound.limit_field = LimitField(file.pool, limit, owner, object);
  bound.origin =
      "the check at " + PlaceName({classfile::JavaName(file.Name()), method_name, check.line});
  return bound;
}

void DropVagueBounds(std::vector<Bound>& bounds) {
  const auto is_vague = [](const Bound& bound) {
    return !bound.limit && bound.limit_field.empty();
  };
  const auto structure = [](const Bound& bound) {
    return std::tuple(bound.kind, bound.owner, bound.field, bound.method);
  };
  std::set<decltype(structure(Bound{}))> limited;
  for (const Bound& bound : bounds) {
    if (!is_vague(bound)) limited.insert(structure(bound));
  }
  std::erase_if(bounds, [&](const Bound& bound) {
    return is_vague(bound) && limited.contains(structure(bound));
  });
}

}  // namespace weft::bounds
