#include "specs/guards/validate.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/messages.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "specs/glob.h"
#include "specs/guards/method_checker.h"
#include "specs/guards/signatures.h"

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
absl::Status ReportMissing(const Rule& rule, const Event& event,
                           const std::vector<Ancestry::Member>& methods, Validation& validation) {
  const CallPattern& call = event.call;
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
  const std::string lack = absl::StrCat(Owners(call), " has no ", DescribeCall(call));
  if (rule.loose_overloads) {
    if (call.receiver != CallPattern::Receiver::kNone) {
      validation.caveats.push_back(
          absl::StrCat(event.origin, ": ", lack, ", so that event never occurs."));
    }
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(lack, "; it has ", absl::StrJoin(overloads, ", ")));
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
  return At(event.origin, ReportMissing(rule, event, methods, validation));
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

}  // namespace weft::guards
