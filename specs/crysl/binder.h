#ifndef WEFT_SPECS_CRYSL_BINDER_H_
#define WEFT_SPECS_CRYSL_BINDER_H_

#include <set>
#include <string>
#include <vector>

#include "specs/crysl/syntax.h"
#include "specs/rules/rule.h"

namespace weft::crysl {

// Restates CrySL's expressions for one call, or for the end of an object's life. What an earlier
// call bound is kept in a flag. What no call has bound is unknown, so its constraint is skipped.
class Binder {
 public:
  struct Moment {
    int event = kAtEnd;
    bool creates = false;
    // The expression is the condition of a promise, which is about the calls so far.
    bool promises = false;
  };
  static constexpr int kAtEnd = -1;

  Binder(const Syntax& syntax, std::vector<guards::Flag>& flags) : syntax_(syntax), flags_(flags) {}

  // Whether the call gives `expr` something new to be judged on.
  bool Concerns(const guards::Expr& expr, Moment moment) const;
  guards::Expr Bind(const guards::Expr& expr, Moment moment);

  // What the call must store for the expressions that were bound so far. Unless `sound`, variables
  // become unknown, so that one cause is reported once.
  std::vector<guards::Effect> Stores(Moment moment, const guards::Expr& sound);

  // Whether a bound condition can ever come out as `outcome`.
  static bool CanBe(const guards::Expr& condition, bool outcome);
  static std::set<int> VariablesOf(const guards::Expr& expr);

 private:
  struct Kept {
    guards::Expr source;  // A variable, a `callTo`, or a length or a test of one variable.
    int flag = 0;
  };

  bool Binds(int event, int variable) const;
  bool BindsAll(int event, const std::set<int>& variables) const;
  bool IsCallTo(const guards::Expr& call_to, int event) const;
  guards::Expr Keep(const guards::Expr& source, guards::Flag flag);
  guards::Expr BindCallTo(const guards::Expr& call_to, Moment moment);
  guards::Expr BindVariable(int variable, Moment moment);
  guards::Expr BindValue(const guards::Expr& expr, Moment moment);

  const Syntax& syntax_;
  std::vector<guards::Flag>& flags_;
  std::vector<Kept> kept_;
};

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_BINDER_H_
