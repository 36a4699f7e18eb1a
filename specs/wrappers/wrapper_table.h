#ifndef WEFT_SPECS_WRAPPERS_WRAPPER_TABLE_H_
#define WEFT_SPECS_WRAPPERS_WRAPPER_TABLE_H_

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "specs/site_kind.h"

namespace weft {

// A method outside the scope that returns a new object, so that each call to it is a site.
// Names are in the class file's form: `java/util/List`, `(I)[B`.
struct Wrapper {
  std::string owner;  // The class that declares the method.
  std::string name;
  std::string parameters;  // `(II)`; empty for every overload.
  // Other types through which a call may reach the method, such as the interfaces of `owner`.
  std::vector<std::string> via;
  SiteKind kind = SiteKind::kFactory;
  // The user's class that stands in for the result, or empty. With one, `name` may be `<init>`.
  std::string substitute;
  std::string origin;  // `file:line`.
};

class WrapperTable {
 public:
  // The entries of specs/wrappers/wrappers.toml, which is compiled in.
  static WrapperTable Shipped();
  // The same for code inside a JVM, which must not abort even if that file is faulty.
  static absl::StatusOr<WrapperTable> ReadShipped();

  void Add(Wrapper wrapper);

  // The entry for a call instruction that names `type`, as its owner or in its `via`; or null.
  const Wrapper* FindCall(std::string_view type, std::string_view name,
                          std::string_view descriptor) const;
  // The entry for the method that `owner` itself declares; or null.
  const Wrapper* FindDeclared(std::string_view owner, std::string_view name,
                              std::string_view descriptor) const;

  const std::vector<Wrapper>& substitutes() const { return substitutes_; }

 private:
  std::vector<Wrapper> substitutes_;
  absl::flat_hash_map<std::string, std::deque<Wrapper>> by_name_;
};

}  // namespace weft

#endif  // WEFT_SPECS_WRAPPERS_WRAPPER_TABLE_H_
