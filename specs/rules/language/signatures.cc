#include "specs/rules/language/signatures.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/java_types.h"

namespace weft::guards {
namespace {

constexpr size_t kMostSignatureTokens = 1000;

bool IsName(std::string_view text) {
  const TokenReader in(text, 1);
  return in.Peek().kind == Token::Kind::kName && in.Sees(text);
}

void SkipTypeArguments(TokenReader& in) {
  if (!in.Accept("<")) return;
  for (int depth = 1; depth > 0; in.Take()) {
    if (in.AtEnd()) return in.FailExpecting("\">\"");
    if (in.Sees("<")) ++depth;
    if (in.Sees(">")) --depth;
  }
}

void ReadParameters(TokenReader& in, CallPattern& call) {
  in.Expect("(");
  if (in.Accept(")")) return;
  do {
    call.more = in.Accept("..") || in.Accept("...");
    if (call.more) break;
    in.Accept("final");
    CallPattern::Parameter parameter;
    if (!in.Accept("_")) parameter.type = ReadType(in);
    if (in.Peek().kind == Token::Kind::kName) {
      parameter.name = in.Take().spelling;
      if (std::ranges::count(call.parameters, parameter.name, &CallPattern::Parameter::name) > 0) {
        in.Fail(absl::StrCat("two parameters are named ", Quote(parameter.name)));
      }
    }
    call.parameters.push_back(std::move(parameter));
  } while (in.Accept(","));
  in.Expect(")");
}

}  // namespace

absl::StatusOr<std::string> ParseClassName(std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (text.ends_with('>')) text = text.substr(0, text.find('<'));
  const size_t last_slash = text.rfind('/');
  std::string name;
  bool in_class = false;
  for (const std::string_view part : absl::StrSplit(text, absl::ByAnyChar("./"))) {
    if (!IsName(part) || PrimitiveDescriptor(text)) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quote(text), " is not the name of a class, such as java.util.Iterator"));
    }
    if (!name.empty()) name += in_class ? '$' : '/';
    in_class |= last_slash == text.npos ? absl::ascii_isupper(part[0]) : name.size() > last_slash;
    name += part;
  }
  return name;
}

absl::StatusOr<std::string> ParseLangClassName(std::string_view text) {
  WEFT_ASSIGN_OR_RETURN(const std::string name, ParseClassName(text));
  return name.find('/') == name.npos ? "java/lang/" + name : name;
}

std::string SimpleName(std::string_view class_name) {
  return absl::StrReplaceAll(class_name.substr(class_name.rfind('/') + 1), {{"$", "."}});
}

std::string ReadType(TokenReader& in) {
  std::string type = in.DottedName("a type");
  SkipTypeArguments(in);
  while (in.Accept("[")) {
    in.Expect("]");
    type += "[]";
  }
  if (in.Accept("...")) type += "[]";
  return type;
}

absl::StatusOr<CallPattern> ParseCallPattern(std::string_view text) {
  const size_t open = text.find('(');
  const std::string_view name = absl::StripAsciiWhitespace(text.substr(0, open));
  CallPattern call{.name = std::string(name == "new" ? kConstructor : name)};
  if (call.name != kConstructor && !IsName(absl::StrReplaceAll(name, {{"*", "x"}}))) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quote(text), " must start with a method's name alone, or new, as in put(String key, _)"));
  }
  if (open == text.npos) {
    call.more = true;
    return call;
  }
  TokenReader in(text.substr(open), kMostSignatureTokens);
  ReadParameters(in, call);
  if (!in.AtEnd()) in.FailExpecting("the end");
  WEFT_RETURN_IF_ERROR(At(Quote(text), in.status()));
  return call;
}

std::string DescribeCall(const CallPattern& call) {
  std::vector<std::string> parameters;
  for (const CallPattern::Parameter& parameter : call.parameters) {
    const std::string& type = parameter.type;
    parameters.push_back(type.empty() ? "_" : type.substr(type.find_last_of(".$") + 1));
  }
  if (call.more) parameters.emplace_back("..");
  std::string name = call.name;
  if (name == kConstructor) {
    name = call.types.size() == 1 ? "new " + SimpleName(call.types[0]) : "new";
  }
  return absl::StrCat(name, "(", absl::StrJoin(parameters, ", "), ")");
}

}  // namespace weft::guards
