#include "specs/rules/language/expr_parser.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "specs/rules/language/describe_expr.h"
#include "specs/rules/language/signatures.h"

namespace weft::guards {
namespace {

using testing::HasSubstr;
using Case = std::pair<std::string_view, std::string_view>;

// The condition as the model has it, or the error.
std::string Lowered(std::string_view text) {
  const std::vector<Flag> flags = {{"open", Flag::Type::kBool},
                                   {"count", Flag::Type::kNumber},
                                   {"mode", Flag::Type::kText},
                                   {"source", Flag::Type::kLink}};
  const CallPattern call = *ParseCallPattern("f(String s, int n, byte[] data, a.B b, _ x)");
  const auto expr = ParseCondition(text, {flags, call, ExprNames::Moment::kAfterCall});
  return expr.ok() ? DescribeExpr(*expr, flags, call) : std::string(expr.status().message());
}

TEST(ExprParser, FollowsPrecedenceAndLowersToTheModel) {
  const Case cases[] = {
      {"open || !open && n > 1", "open || (!open && (1 < n))"},
      {"open => n >= 1 => s != null", "!open || (!(1 <= n) || (s != null))"},
      {"n - 1 - 2 * -3 % 4 == -n", "((n - 1) - ((2 * -3) % 4)) == (0 - n)"},
      {"count ?? 0 + 1 < 10_000L", "(count ?? (0 + 1)) < 10000"},
      {"open ? n < 0.5 : open ? true : n == 0xFF", "open ? (n < 0.5) : (open ? true : (n == 255))"},
      {R"(mode in ['r', "it's", '\u00e9',])", "mode in ['r', 'it's', 'é']"},
      {"data.isEmpty() || data.length < b.size()",
       "(data.length() == 0) || (data.length() < b.length())"},
      {"s.equals('a') && s.equals(mode)", "(s == 'a') && ((s != null) && (s == mode))"},
      {"s.part('/', 1).toLowerCase().like('c?c*')", "s.part('/', 1).toLowerCase().like('c?c*')"},
      {"x instanceof Number || x instanceof a.B.C",
       "(x instanceof java.lang.Number) || (x instanceof a.B$C)"},
      {"caught(Error) && asked('size')", "caught(java.lang.Error) && asked('size')"},
      {"anyIn(x, [1, 2]) || allZero(data)", "anyIn(x, [1, 2]) || allZero(data)"},
      {"this?.this$0.lock != null && holdsLock(b)", "(this?.this$0.lock != null) && holdsLock(b)"},
  };
  for (const auto& [text, lowered] : cases) EXPECT_EQ(Lowered(text), lowered);
}

TEST(ExprParser, TellsFlagsFromFields) {
  const std::vector<Flag> flags = {{"open"}, {"source", Flag::Type::kLink}};
  const CallPattern call = *ParseCallPattern("f(a.B b)");
  const auto op_of = [&](std::string_view text) {
    return ParseExpr(text, {flags, call, ExprNames::Moment::kAfterCall})->op;
  };
  for (const auto* text : {"open", "b.open", "result.open", "source.open", "b.source.open"}) {
    EXPECT_EQ(op_of(text), Expr::Op::kFlag) << text;
  }
  for (const auto* text : {"this.open", "b.size", "b?.open", "this.length", "this.in.open"}) {
    EXPECT_EQ(op_of(text), Expr::Op::kField) << text;
  }
}

TEST(ExprParser, SaysWhatIsWrong) {
  const Case cases[] = {
      {"!opne", "unknown flag or parameter \"opne\"; did you mean \"open\"?"},
      {"source.cuont > 0",
       "a link has only flags: unknown flag \"cuont\"; did you mean \"count\"?"},
      {"s.startswith('a')", "did you mean \"startsWith\"?"},
      {"holdLock(this)", "did you mean \"holdsLock\"?"},
      {"s > 3", "s is a text (String), where a number is needed; did you mean \"s.length\"?"},
      {"count", "count is a number, where a boolean is needed; did you mean \"count != 0\"?"},
      {"n == null", "n is a number (int), but null is null"},
      {"mode in ['r', 1]", "mode is a text, but 1 is a number"},
      {"b.equals(x)", "b is an object (a.B), where a text is needed"},
      {"allZero(s)", "where an array is needed"},
      {"n.size > 0", "where an object is needed"},
      {"s.part('//', 1) == ''", "part takes one character"},
      {"s.isEmpty(1)", "isEmpty takes no argument"},
      {"n = 1", "expected \"==\""},
      {"open and open", "expected an operator before \"and\""},
      {"(open", "expected \")\" at the end"},
      {"", "expected a value at the end"},
      {"s == 'a", "no closing quote"},
      {"s == ‘a’", "use plain quotes"},
      {"n < 1x", "\"1x\" is not a number"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(Lowered(text), HasSubstr(message));
}

TEST(ExprParser, RefusesWhatExceedsItsLimits) {
  EXPECT_THAT(Lowered(std::string(500, '(')), HasSubstr("limit of 32 levels"));
  EXPECT_THAT(Lowered(std::string(500, '!')), HasSubstr("limit of 32 levels"));
  EXPECT_THAT(Lowered(std::string(1 << 20, '+')), HasSubstr("limit of 1000 words"));
  std::string doubling = "s";
  for (int i = 0; i < 25; ++i) doubling = absl::StrCat("(", doubling, ".equals(s) ? s : s)");
  EXPECT_THAT(Lowered(doubling), HasSubstr("too complex"));
}

TEST(Signatures, EraseGenericsAndVarargs) {
  const auto call = ParseCallPattern(" put (final Map<K, List<? extends V>> map, _, int... rest)");
  EXPECT_EQ(DescribeCall(*call), "put(Map, _, int[])");
  EXPECT_EQ(call->parameters[2].name, "rest");
  EXPECT_EQ(DescribeCall(*ParseCallPattern("write*")), "write*(..)");
  EXPECT_EQ(ParseCallPattern("new(int size, ..)")->name, kConstructor);
  for (const auto* text :
       {"void f()", "a.B.f()", "f(.., int)", "f(int a, int a)", "f() x", "f(A<B"}) {
    EXPECT_FALSE(ParseCallPattern(text).ok()) << text;
  }
}

TEST(Signatures, NameNestedClassesEitherWay) {
  EXPECT_EQ(*ParseClassName("a.b.Outer.Inner"), "a/b/Outer$Inner");
  EXPECT_EQ(*ParseClassName("a.b.Outer$Inner<T>"), "a/b/Outer$Inner");
  EXPECT_EQ(*ParseClassName("org/omg/CORBA/ORB.Inner"), "org/omg/CORBA/ORB$Inner");
  for (const auto* text : {"", "a..B", "a.*", "int", "a.B[]"}) {
    EXPECT_FALSE(ParseClassName(text).ok()) << text;
  }
}

}  // namespace
}  // namespace weft::guards
