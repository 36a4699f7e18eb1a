#include "specs/java/java_spec.h"

#include <algorithm>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "classfile/annotations.h"
#include "classfile/code.h"
#include "classfile/descriptor.h"
#include "specs/entries/guard_entry.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/expr_names.h"
#include "specs/rules/language/signatures.h"
#include "specs/toml/toml_node.h"

// A spec class becomes the table that a TOML guard would be, and then gains its predicates.
namespace weft {
namespace {

using classfile::Annotation;
using classfile::ClassFile;
using guards::Expr;
using Type = TomlNode::Type;

constexpr std::string_view kSpecAnnotation = "Lweft/api/Spec;";

// Empty for an annotation that is not Weft's.
std::string_view NameOf(const Annotation& annotation) {
  std::string_view name = annotation.type;
  return absl::ConsumePrefix(&name, "Lweft/api/") ? absl::StripSuffix(name, ";") : "";
}

std::vector<std::string> TextsOf(const Annotation& annotation, std::string_view name) {
  std::vector<std::string> texts;
  for (const Annotation::Element& element : annotation.elements) {
    if (element.name != name) continue;
    for (const std::string_view text : element.texts) texts.push_back(classfile::ToUtf8(text));
  }
  return texts;
}

std::string TextOf(const Annotation& annotation, std::string_view name) {
  return absl::StrJoin(TextsOf(annotation, name), "");
}

void AddText(TomlNode& table, const std::string& key, const std::string& text) {
  if (!text.empty()) table.children.push_back({Type::kString, key, table.place, text});
}

void AddList(TomlNode& table, const std::string& key, const std::vector<std::string>& texts) {
  TomlNode list{Type::kArray, key, table.place};
  for (const std::string& text : texts) AddText(list, key, text);
  if (!texts.empty()) table.children.push_back(std::move(list));
}

void MoveTo(TomlNode& node, const std::string& place) {
  node.place = place;
  for (TomlNode& child : node.children) MoveTo(child, place);
}

// The element holds what stands between the braces of an inline table.
absl::Status AddTable(TomlNode& table, const Annotation& annotation, const std::string& key) {
  const std::string text = TextOf(annotation, key);
  if (text.empty()) return absl::OkStatus();
  absl::StatusOr<TomlNode> root = ParseToml(absl::StrCat(key, " = { ", text, " }"), "");
  if (!root.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat(table.place, ": ", key,
                     ": expected flags with their values, as in \"open = true, uses = 0\""));
  }
  MoveTo(table.children.emplace_back(std::move(root->children.front())), table.place);
  return absl::OkStatus();
}

// One annotation of one method.
struct Clause {
  Annotation annotation;
  const classfile::Member* method = nullptr;
  std::string place;
  std::vector<std::string> calls;
  // For each parameter. Without a type for one that takes an argument.
  std::vector<Annotation> bindings;
};

class SpecReader {
 public:
  SpecReader(const ClassFile& file, std::shared_ptr<const std::vector<SpecClass>> classes)
      : file_(file), classes_(std::move(classes)) {}

  absl::StatusOr<guards::Rule> Read(const Annotation& spec) {
    for (const classfile::Member& method : file_.methods) AddClauses(method);
    WEFT_ASSIGN_OR_RETURN(const TomlNode table, TableOf(spec));
    WEFT_ASSIGN_OR_RETURN(guards::Rule rule, ReadGuardEntry(table));
    size_t next = 0;
    for (const Clause& clause : clauses_) {
      const std::span events = std::span(rule.events).subspan(next, clause.calls.size());
      next += events.size();
      if (NameOf(clause.annotation) == "On") continue;
      WEFT_RETURN_IF_ERROR(At(clause.place, AddPredicate(clause, events, rule)));
    }
    return rule;
  }

 private:
  std::string File() const {
    return file_.SourceFile().empty() ? classfile::JavaName(file_.Name())
                                      : classfile::ToUtf8(file_.SourceFile());
  }

  std::string PlaceOf(const classfile::Member& method) const {
    const auto code = classfile::Code::Of(file_, method);
    const std::optional<int> line = code.ok() && *code ? (*code)->LineAt(0, file_) : std::nullopt;
    return line ? absl::StrCat(File(), ":", *line) : File();
  }

  void AddClauses(const classfile::Member& method) {
    const auto types = classfile::ParameterTypes(file_.pool.Utf8(method.descriptor));
    auto annotated = ReadParameterAnnotations(method, file_.pool);
    annotated.resize(types.size());
    std::vector<Annotation> bindings(types.size());
    std::vector<std::string> plain;
    for (size_t i = 0; i < types.size(); ++i) {
      for (const Annotation& annotation : annotated[i]) {
        if (!NameOf(annotation).empty()) bindings[i] = annotation;
      }
      if (bindings[i].type.empty()) plain.push_back(classfile::JavaType(types[i]));
    }
    for (const Annotation& annotation : ReadAnnotations(method.attributes, file_.pool)) {
      if (NameOf(annotation).empty()) continue;
      std::vector<std::string> calls = TextsOf(annotation, "value");
      const bool named = !calls.empty();
      if (!named) calls.push_back(classfile::ToUtf8(file_.pool.Utf8(method.name)));
      for (std::string& call : calls) {
        if (absl::StrContains(call, '(') || (named && plain.empty())) continue;
        absl::StrAppend(&call, "(", absl::StrJoin(plain, ", "), ")");
      }
      clauses_.push_back({annotation, &method, PlaceOf(method), std::move(calls), bindings});
    }
  }

  absl::StatusOr<TomlNode> TableOf(const Annotation& spec) const {
    TomlNode table{Type::kTable, "@Spec", File()};
    std::vector<std::string> types = TextsOf(spec, "types");
    for (const std::string& type : TextsOf(spec, "value")) {
      types.emplace_back(classfile::ClassNameOf(type));
    }
    if (types.empty()) return table.Error("needs the class that it describes");
    if (clauses_.empty()) return table.Error("needs a method with @Requires, @Ensures or @On");
    const std::string name = TextOf(spec, "name");
    AddText(table, "name",
            name.empty() ? guards::SimpleName(classfile::ToUtf8(file_.Name())) : name);
    AddList(table, "type", types);
    AddList(table, "at_end", TextsOf(spec, "atEnd"));
    for (const char* key : {"reason", "fix"}) AddText(table, key, TextOf(spec, key));
    WEFT_RETURN_IF_ERROR(AddTable(table, spec, "flags"));

    TomlNode events{Type::kArray, "on", table.place};
    for (const Clause& clause : clauses_) {
      TomlNode& event = events.children.emplace_back(TomlNode{Type::kTable, "on", clause.place});
      AddList(event, "call", clause.calls);
      AddList(event, "requires", TextsOf(clause.annotation, "requires"));
      AddText(event, "when", TextOf(clause.annotation, "when"));
      for (const char* key : {"before", "then", "otherwise"}) {
        WEFT_RETURN_IF_ERROR(AddTable(event, clause.annotation, key));
      }
      if (std::ranges::count(clause.calls, "") > 0) return event.Error("a call's name is empty");
    }
    table.children.push_back(std::move(events));
    return table;
  }

  static absl::StatusOr<Expr> Operand(const Annotation& binding, const guards::ExprNames& names,
                                      int& arguments) {
    const std::string_view kind = NameOf(binding);
    if (kind == "This") return names.Resolve("this");
    if (kind == "Result") return names.Resolve("result");
    if (kind == "Flag") return names.Resolve(TextOf(binding, "value"));
    if (kind == "Field") {
      return guards::ApplyNamed(Expr::Op::kField, TextOf(binding, "value"), Expr{Expr::Op::kThis});
    }
    if (arguments < std::ssize(names.call.parameters)) return guards::Argument(arguments++);
    return absl::InvalidArgumentError(
        absl::StrCat("the predicate has more plain parameters than ", DescribeCall(names.call),
                     "; mark the others with @Field, @Flag, @This or @Result"));
  }

  absl::Status AddPredicate(const Clause& clause, std::span<guards::Event> events,
                            guards::Rule& rule) const {
    const guards::Predicate predicate{
        std::string(file_.Name()), std::string(file_.pool.Utf8(clause.method->name)),
        std::string(file_.pool.Utf8(clause.method->descriptor)), classes_};
    const std::string name = classfile::ToUtf8(predicate.name);
    if ((clause.method->access & classfile::kAccStatic) == 0 ||
        !predicate.descriptor.ends_with(")Z")) {
      return absl::InvalidArgumentError(absl::StrCat(name, " must be static and return boolean"));
    }
    const bool after = NameOf(clause.annotation) == "Ensures";
    using Moment = guards::ExprNames::Moment;
    for (guards::Event& event : events) {
      const guards::ExprNames names{rule.flags, event.call,
                                    after ? Moment::kAfterCall : Moment::kBeforeCall};
      guards::Check check{
          {.op = Expr::Op::kPredicate, .index = static_cast<int>(rule.predicates.size())},
          TextOf(clause.annotation, "message")};
      int arguments = 0;
      for (const Annotation& binding : clause.bindings) {
        WEFT_ASSIGN_OR_RETURN(check.condition.operands.emplace_back(),
                              Operand(binding, names, arguments));
      }
      if (check.message.empty()) {
        check.message = absl::StrCat(DescribeCall(event.call), " fails the predicate ", name);
      }
      check.of_state = guards::Uses(check.condition, Expr::Op::kFlag);
      (after ? event.ensures : event.checks).push_back(std::move(check));
    }
    rule.predicates.push_back(predicate);
    return absl::OkStatus();
  }

  const ClassFile& file_;
  const std::shared_ptr<const std::vector<SpecClass>> classes_;
  std::vector<Clause> clauses_;
};

std::optional<Annotation> SpecAnnotationOf(const ClassFile& file) {
  for (Annotation& annotation : ReadAnnotations(file.attributes, file.pool)) {
    if (annotation.type == kSpecAnnotation) return std::move(annotation);
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<std::vector<SpecClass>> FindSpecClasses(
    std::vector<std::string> paths,
    absl::FunctionRef<absl::StatusOr<std::string>(const std::string& path)> read) {
  // In this order, `A.class` comes before `A$B.class`.
  std::ranges::sort(paths, std::greater());
  std::vector<SpecClass> classes;
  std::vector<std::string> nests;
  for (const std::string& path : paths) {
    WEFT_ASSIGN_OR_RETURN(std::string bytes, read(path));
    const bool nested =
        std::ranges::any_of(nests, [&](const std::string& nest) { return path.starts_with(nest); });
    if (!nested && !absl::StrContains(bytes, kSpecAnnotation)) continue;
    const absl::StatusOr<ClassFile> file = ClassFile::Parse(bytes);
    WEFT_RETURN_IF_ERROR(At(path, file.status()));
    if (!nested && !SpecAnnotationOf(*file)) continue;
    nests.push_back(absl::StrCat(absl::StripSuffix(path, ".class"), "$"));
    classes.push_back({std::string(file->Name()), bytes});
  }
  std::ranges::reverse(classes);
  return classes;
}

absl::StatusOr<Spec> ParseJavaSpecs(std::vector<SpecClass> classes) {
  const auto shared = std::make_shared<const std::vector<SpecClass>>(classes);
  Spec spec{.classes = std::move(classes)};
  for (const SpecClass& each : *shared) {
    const absl::StatusOr<ClassFile> file = ClassFile::Parse(each.bytes);
    WEFT_RETURN_IF_ERROR(At(classfile::JavaName(each.name), file.status()));
    if (const std::optional<Annotation> annotation = SpecAnnotationOf(*file)) {
      WEFT_ASSIGN_OR_RETURN(spec.rules.emplace_back(), SpecReader(*file, shared).Read(*annotation));
    }
  }
  return spec;
}

}  // namespace weft
