#include "specs/rules/validation/validate.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "specs/glob.h"
#include "specs/rules/language/signatures.h"
#include "specs/rules/validation/method_checker.h"

namespace weft::guards {
namespace {

std::string Signature(const Ancestry::Member& method, const CallPattern& like) {
  CallPattern call{.types = like.types, .name = std::string(method.name)};
  for (const std::string_view type : classfile::ParameterTypes(method.descriptor)) {
    call.parameters.push_back({classfile::JavaType(type)});
  }
  return DescribeCall(call);
}

std::string Owners(const CallPattern& call) {
  return absl::StrJoin(call.types, " or ", [](std::string* out, const std::string& type) {
    *out += classfile::JavaName(type);
  });
}

// Explains why none of `methods` is the event's.
absl::Status ExplainMissing(const CallPattern& call, const std::vector<Ancestry::Member>& methods) {
  std::set<std::string_view> names;
  std::set<std::string> overloads;
  for (const Ancestry::Member& method : methods) {
    const bool is_constructor = method.name == kConstructor;
    names.insert(is_constructor ? "new" : method.name);
    if (is_constructor ? call.name == kConstructor : GlobMatches(call.name, method.name)) {
      overloads.insert(Signature(method, call));
    }
  }
  if (overloads.empty() && call.name == kConstructor) {
    return absl::InvalidArgumentError(absl::StrCat(Owners(call), " has no constructor"));
  }
  if (overloads.empty()) {
    return At(Owners(call),
              UnknownWordError("method", call.name, std::vector(names.begin(), names.end())));
  }
  return absl::InvalidArgumentError(absl::StrCat(Owners(call), " has no ", DescribeCall(call),
                                                 "; it has ", absl::StrJoin(overloads, ", ")));
}

void AddOnce(std::string sentence, std::vector<std::string>& sentences) {
  if (std::ranges::count(sentences, sentence) == 0) sentences.push_back(std::move(sentence));
}

void AddLack(const Rule& rule, const Event& event, const std::vector<Ancestry::Member>& methods,
             std::string_view lack, Validation& validation) {
  const CallPattern& call = event.call;
  const bool is_covered = std::ranges::any_of(rule.events, [&](const Event& other) {
    return other.call.name == call.name &&
           std::ranges::any_of(methods, [&](const Ancestry::Member& method) {
             return other.call.Match(method.name, method.descriptor) != CallPattern::Fit::kNo;
           });
  });
  if (is_covered) {
    return AddOnce(absl::StrCat(event.origin, ": ", Owners(call), " has no ", DescribeCall(call),
                                ", so that event never occurs."),
                   validation.caveats);
  }
  validation.missing_events.push_back(&event);
  AddOnce(absl::StrCat(lack, lack.ends_with('?') ? "" : ".", " The rule ", rule.name,
                       " is applied without that event."),
          validation.gaps);
}

absl::Status ValidateEvent(const Rule& rule, const Event& event, ClassFinder find,
                           Validation& validation) {
  std::vector<Ancestry::Member> methods;
  bool complete = true;
  absl::Status first_fault;
  for (const std::string& type : event.call.types) {
    const Ancestry ancestry = Ancestry::Of(type, find);
    complete &= event.call.name == kConstructor ? find(type) != nullptr : ancestry.complete;
    for (const Ancestry::Member& method : ancestry.methods) {
      methods.push_back(method);
      if (event.call.Match(method.name, method.descriptor) == CallPattern::Fit::kNo) continue;
      if (!event.call.Admits(method.is_static)) return absl::OkStatus();
      // Such a rule guesses that a static method makes its object.
      if (rule.loose_methods && event.call.receiver == CallPattern::Receiver::kNone &&
          !classfile::IsReference(classfile::ShapeOf(method.descriptor).result))
        return absl::OkStatus();
      const absl::Status fault = CheckAgainstMethod(rule, event, type, method.descriptor, find);
      if (fault.ok()) return absl::OkStatus();
      first_fault.Update(fault);
    }
  }
  // An unavailable class may have further overloads, but none of a pattern that names just one.
  const CallPattern& call = event.call;
  const bool names_one =
      call.types.size() == 1 && !call.more && call.name.find('*') == call.name.npos &&
      std::ranges::count(call.parameters, "", &CallPattern::Parameter::type) == 0;
  if (!first_fault.ok() && (complete || names_one)) return first_fault;
  if (!complete) return absl::OkStatus();
  absl::Status lack = At(event.origin, ExplainMissing(call, methods));
  if (!rule.loose_methods) return lack;
  AddLack(rule, event, methods, lack.message(), validation);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Validation> ValidateRule(const Rule& rule, ClassFinder find) {
  Validation validation;
  for (const std::string& type : rule.types) {
    if (find(type) == nullptr) validation.missing_types.push_back(type);
  }
  if (rule.shipped) return validation;
  for (const Event& event : rule.events) {
    WEFT_RETURN_IF_ERROR(ValidateEvent(rule, event, find, validation));
  }
  return validation;
}

bool ShowsLibraryOf(std::string_view missing, std::string_view present) {
  constexpr int kMostTypos = 2;
  const auto simple = [](std::string_view name) { return name.substr(name.rfind('/') + 1); };
  return classfile::PackageOf(missing) == classfile::PackageOf(present) ||
         (simple(missing) == simple(present) && EditDistance(missing, present) <= kMostTypos);
}

}  // namespace weft::guards
