// The figures of explicit sites.

#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

TEST(Counting, ExplicitSitesAreExact) {
  ExpectCommentsOnEach({.main = "Basics"});
  ExpectCommentsOnEach({.main = "Basics", .options = "track=count"});
}

}  // namespace
}  // namespace weft::jvm
