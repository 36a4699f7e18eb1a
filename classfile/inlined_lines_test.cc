#include "classfile/inlined_lines.h"

#include <gtest/gtest.h>

#include <string>

namespace weft::classfile {
namespace {

constexpr char kOrigins[] =
    "SMAP\nShop.kt\nKotlin\n*S Kotlin\n*F\n+ 1 Shop.kt\na/ShopKt\n+ 2 Lists.kt\nlib/ListsKt\n"
    "*L\n1#1,26:1\n900#2,3:27\n4#1:30\n";
constexpr char kCalls[] = "*S KotlinDebug\n*F\n+ 1 Shop.kt\na/ShopKt\n*L\n";

TEST(InlinedLines, ReadsTheOldAndTheNewFormOfACall) {
  for (const std::string& rest : {std::string("*E\n") + kCalls + "13#1,3:27\n16#1:30\n*E\n",
                                  std::string(kCalls) + "13#1:27,3\r\n16:30\r\n*E\r\n"}) {
    const InlinedLines lines(kOrigins + rest, "a/ShopKt");
    EXPECT_EQ(lines.UserLine(26), 26);
    EXPECT_EQ(lines.UserLine(27), 13);
    EXPECT_EQ(lines.UserLine(29), 13);
    EXPECT_EQ(lines.UserLine(30), 16);
    EXPECT_EQ(lines.UserLine(31), 31);
  }
}

TEST(InlinedLines, FindsTheUsersLambdaInACopiedClass) {
  const InlinedLines lines(
      "SMAP\nOrder.kt\nKotlin\n*S Kotlin\n*F\n+ 1 Order.kt\nlib/OrderKt$by$2\n+ 2 "
      "Shop.kt\na/ShopKt\n"
      "+ 3 Sh.kt\na/Sh\n*L\n1#1,99:1\n20#2,2:101\n7#3:100\n8#3,2:103\n*E\n",
      "a/ShopKt$main$$inlined$by$1");
  EXPECT_EQ(lines.UserLine(100), std::nullopt);
  EXPECT_EQ(lines.UserLine(101), 20);
  EXPECT_EQ(lines.UserLine(102), 21);
  EXPECT_EQ(lines.UserLine(104), 21);
}

TEST(InlinedLines, LeavesOtherLanguagesAlone) {
  const InlinedLines lines("SMAP\na_jsp.java\nJSP\n*S JSP\n*F\n+ 0 a.jsp\na.jsp\n*L\n1,5:70\n*E\n",
                           "a_jsp");
  EXPECT_EQ(lines.UserLine(71), 71);
}

TEST(InlinedLines, PassesOverMalformedEntries) {
  const InlinedLines lines(std::string("SMAP\n") + kCalls +
                               "x\n5#:40\n5:40,\n-5:40\n5:40x\n5,99999999999:40\n5:40,0\n"
                               "6,65535:50,65535\n7",
                           "a/ShopKt");
  EXPECT_EQ(lines.UserLine(40), 40);
  EXPECT_EQ(lines.UserLine(65535), 6);
}

}  // namespace
}  // namespace weft::classfile
