#include "specs/models/models.h"

#include <gmock/gmock.h>

#include "specs/models/jdk_types.h"
#include "specs/models/model_entry.h"

namespace weft {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr std::string_view kAdd = "(Ljava/lang/Object;)Z";

absl::StatusOr<std::vector<ModelEntry>> Read(const std::string& keys) {
  return ReadModelEntries(ParseToml("[[model]]\n" + keys, "spec.toml").value().children.at(0));
}

TEST(Models, ShippedTablesAreWhole) { EXPECT_EQ(ShippedModelsStatus(), absl::OkStatus()); }

TEST(Models, HoldForSubtypesAndByOverload) {
  EXPECT_THAT(JdkAncestors("java/util/ArrayDeque"), Contains("java/util/Collection"));
  const Model add = Models().Of({"java/util/ArrayDeque", "add", kAdd});
  EXPECT_TRUE(add.Has(Does::kAdds, kReceiver));
  EXPECT_EQ(add.Operand(Does::kStores), 1);
  EXPECT_EQ(Models().Of({"java/util/List", "add", "(ILjava/lang/Object;)V"}).Operand(Does::kStores),
            2);
  EXPECT_FALSE(Models().Of({"java/util/Calendar", "add", "(II)V"}).known());
  EXPECT_FALSE(Models().Of({"a/Bag", "add", kAdd}).known());
  const std::vector<std::string_view> ancestors = {"java/util/Collection"};
  EXPECT_TRUE(Models().Of({"a/Bag", "add", kAdd}, ancestors).Has(Does::kAdds));
}

TEST(Models, OfAConstructorAreNotInheritedByOtherCode) {
  const std::vector<std::string_view> ancestors = {"java/io/FilterInputStream"};
  constexpr std::string_view kOfStream = "(Ljava/io/InputStream;)V";
  EXPECT_TRUE(
      Models().Of({"java/io/BufferedInputStream", "<init>", kOfStream}).Has(Does::kWraps, 1));
  EXPECT_FALSE(Models().Of({"a/Shield", "<init>", kOfStream}, ancestors).known());
}

TEST(Models, OfASpecReplaceTheShippedOnes) {
  const Models models(Read("type = ['java.util.List', 'a.*']\ncall = 'add*(_ it)'\n"
                           "except = 'addAll'\ncloses = ' it '")
                          .value());
  const Model add = models.Of({"java/util/ArrayList", "add", kAdd});
  EXPECT_TRUE(add.from_spec && add.Has(Does::kCloses, 1) && !add.Has(Does::kAdds));
  EXPECT_TRUE(models.Of({"a/b/C", "addOne", kAdd}).from_spec);
  EXPECT_FALSE(models.Of({"java/util/ArrayList", "addAll", "(Ljava/util/Collection;)Z"}).from_spec);
}

TEST(Models, GuessesGoByWholeWords) {
  EXPECT_TRUE(GuessOf({"a/B", "addListener", kAdd}).Has(Does::kAdds));
  EXPECT_FALSE(GuessOf({"a/B", "address", kAdd}).Has(Does::kAdds));
}

TEST(Models, KindsTakeInSubtypesAndGlobs) {
  EXPECT_TRUE(IsOfKind(ClassKind::kConcurrent, "java/util/concurrent/LinkedBlockingDeque"));
  EXPECT_FALSE(IsOfKind(ClassKind::kConcurrent, "java/util/ArrayDeque"));
  EXPECT_TRUE(NamesKind(ClassKind::kInert, "java.time.Instant"));
}

TEST(Models, CountOperandsAndNotSlots) {
  EXPECT_EQ(OperandAtSlot("(JLa/B;)V", true, 0), kReceiver);
  EXPECT_EQ(OperandAtSlot("(JLa/B;)V", true, 3), 2);
  EXPECT_EQ(OperandAtSlot("(JLa/B;)V", false, 0), 1);
  EXPECT_EQ(OperandAtSlot("(JLa/B;)V", false, 2), 2);
}

TEST(Models, AFaultIsRefusedWithItsPlace) {
  const std::pair<const char*, const char*> cases[] = {
      {"call = 'f'\nreads = 'this'", "spec.toml:1: model: needs the key \"type\""},
      {"type = 'a.B'\nreads = 'this'", "needs the key \"call\""},
      {"type = 'a.B'\ncall = 'f'", "spec.toml:3: call: nothing is said of f(..)"},
      {"type = 'a.B'\ncall = 'f(_ stream)'\nreads = 'straem'", "did you mean \"stream\"?"},
      {"type = 'a.B'\ncall = 'f'\nclose = 'this'", "did you mean \"closes\"?"},
      {"type = 'a.B'\ncall = 'f'\ncloses = true", "spec.toml:4: closes: expected \"this\""},
      {"type = 'a.B'\ncall = 'f'\nwaits = 'this'", "spec.toml:4: waits:"},
      {"type = 'a.*'\ncall = 'f(_ it)'\nwraps = 'it'", "name each class"},
      {"type = 'a.B'\ncall = 'f'\nwraps = 'arguments'", "wraps one operand"},
      {"type = 'a.B'\ncall = 'f'\nsingle = true", "needs the key \"field\""},
  };
  for (const auto& [keys, message] : cases)
    EXPECT_THAT(Read(keys).status().message(), HasSubstr(message));
}

}  // namespace
}  // namespace weft
