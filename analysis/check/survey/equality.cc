#include "analysis/check/survey/equality.h"

#include "specs/models/models.h"

namespace weft::check {

std::optional<Equality> EqualityOf(const Codebase& code, std::string_view type) {
  Equality equality;
  // Damaged classes may extend each other.
  for (size_t left = code.hierarchy().Ancestors(type).size() + 1; left > 0; --left) {
    const ClassInfo* info = code.FindClass(type);
    if (info == nullptr) break;
    equality.equals |= info->file->FindMethod("equals", "(Ljava/lang/Object;)Z") != nullptr;
    equality.hash_code |= info->file->FindMethod("hashCode", "()I") != nullptr;
    type = info->file->SuperName();
  }
  const bool known = type.starts_with('[') || IsOfKind(ClassKind::kIdentity, type);
  return known ? std::optional(equality) : std::nullopt;
}

bool GoesByIdentity(const Codebase& code, std::string_view type) {
  const std::optional<Equality> equality = EqualityOf(code, type);
  return equality && !(equality->equals && equality->hash_code);
}

}  // namespace weft::check
