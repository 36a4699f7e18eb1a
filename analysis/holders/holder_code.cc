#include "analysis/holders/holder_code.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "analysis/bounds/class_outline.h"
#include "analysis/bounds/class_summaries.h"
#include "analysis/bounds/fixed_arrays.h"
#include "analysis/bounds/stated_bounds.h"
#include "analysis/fields/method_field_uses.h"
#include "base/parallel_for.h"
#include "classfile/code.h"
#include "classfile/descriptor.h"

namespace weft {
namespace {

using classfile::ClassFile;
using classfile::Code;
using classfile::Member;

std::string HolderName(const ClassFile& file, const classfile::MemberRef& field) {
  const bool inherited =
      field.owner == file.Name() && std::ranges::none_of(file.fields, [&](const Member& member) {
        return file.pool.Utf8(member.name) == field.name;
      });
  return absl::StrCat(classfile::JavaName(inherited ? file.SuperName() : field.owner), ".",
                      classfile::ToUtf8(field.name));
}

// The field uses follow a value that may be one of several collections. The summary adds what is
// reached through a getter or an element, and arrays.
void ListAdds(const ClassFile& file, const Member& method, const Code& code,
              bounds::ClassSummaries& summaries, std::vector<FieldUse>& adds) {
  std::vector<InstructionUse> uses =
      MethodFieldUses(file, method, code, summaries.outline().models());
  for (const auto& [index, collection] : summaries.Of(method).adds) {
    const std::optional<uint16_t> field = summaries.terms().FieldAround(collection);
    if (field && summaries.outline().At(*field).holder) {
      uses.push_back({*field, index, FieldUseKind::kAdd});
    }
  }
  for (const InstructionUse& use : uses) {
    if (use.kind != FieldUseKind::kAdd) continue;
    adds.push_back({HolderName(file, file.pool.Member(use.field)), use.kind,
                    classfile::JavaName(file.Name()),
                    code.LineAt(code.instructions[use.index].offset, file),
                    classfile::ToUtf8(file.pool.Utf8(method.name))});
  }
}

// Whether a method's callers get a size from it, or a check that depends on what they pass.
bool ConcernsCallers(const bounds::Summary& summary, const bounds::Terms& terms) {
  return terms[summary.result].kind >= bounds::Term::kSize ||
         std::ranges::any_of(summary.checks, [&](const bounds::SizeCheck& check) {
           return terms.ComesFromCaller(check.collection) || terms.ComesFromCaller(check.limit);
         });
}

// Starts at the methods that ask for a size, and goes on to the callers that it concerns.
void ListBounds(const ClassFile& file, bounds::ClassSummaries& summaries,
                std::vector<Bound>& found) {
  const bounds::ClassOutline& outline = summaries.outline();
  std::vector<bool> listed(file.methods.size());
  std::vector<uint16_t> positions;
  const auto list = [&](uint16_t position) {
    if (!listed[position]) positions.push_back(position);
    listed[position] = true;
  };
  for (size_t position = 0; position < file.methods.size(); ++position) {
    if (outline.Measures(file.methods[position])) list(position);
  }
  for (size_t next = 0; next < positions.size(); ++next) {
    const Member& method = file.methods[positions[next]];
    const auto calls = outline.CallsTo(positions[next]);
    const std::string_view descriptor = file.pool.Utf8(method.descriptor);
    const bool may_give_size = !descriptor.ends_with('V') && !descriptor.ends_with(';');
    if (!outline.MayResize(method) && (calls.empty() || !may_give_size)) continue;
    const bounds::Summary& summary = summaries.Of(method);
    for (const bounds::SizeCheck& check : summary.checks) {
      if (auto bound = bounds::StatedBound(file, method, summaries.terms(), check)) {
        found.push_back(*std::move(bound));
      }
    }
    if (!ConcernsCallers(summary, summaries.terms())) continue;
    for (const bounds::ClassOutline::Call& call : calls) list(call.caller);
  }
}

template <typename T>
void SortWithoutRepeats(std::vector<T>& list) {
  std::ranges::sort(list);
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

HolderCode ReadClass(const ClassFile& file, const Models& models, bool with_adds) {
  bounds::ClassOutline outline(file, models);
  if (!outline.has_holders() && !outline.has_sizes()) return {};
  bounds::FixedArrays arrays(file);
  if (!with_adds && !outline.has_sizes() && arrays.empty()) return {};
  outline.ReadCode();
  if (outline.has_damaged_methods()) arrays.NoteUnreadableMethod();
  HolderCode found;
  bounds::ClassSummaries summaries(file, outline);
  for (const Member& method : file.methods) {
    const std::optional<Code>& code = outline.CodeOf(method);
    if (!code) continue;
    arrays.NoteAssignments(method, *code);
    if (with_adds && outline.MayAddToField(method))
      ListAdds(file, method, *code, summaries, found.adds);
  }
  if (outline.has_sizes()) ListBounds(file, summaries, found.bounds);
  bounds::DropVagueBounds(found.bounds);
  arrays.AppendTo(found.bounds);
  SortWithoutRepeats(found.bounds);
  SortWithoutRepeats(found.adds);
  return found;
}

}  // namespace

HolderCode ReadHolderCode(const ClassFile& file, const Models& models) {
  return ReadClass(file, models, /*with_adds=*/true);
}

std::vector<Bound> FindBounds(const std::vector<const ClassFile*>& classes, const Models& models) {
  std::vector<std::vector<Bound>> by_class(classes.size());
  ParallelFor(classes.size(), [&](size_t i) {
    by_class[i] = ReadClass(*classes[i], models, /*with_adds=*/false).bounds;
  });
  std::vector<Bound> found;
  for (std::vector<Bound>& some : by_class) std::ranges::move(some, std::back_inserter(found));
  SortWithoutRepeats(found);
  return found;
}

}  // namespace weft
