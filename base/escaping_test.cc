#include "base/escaping.h"

#include "base/json_writer.h"
#include "gtest/gtest.h"

namespace weft {
namespace {

TEST(EscapingTest, FormulasStayText) {
  EXPECT_EQ(CsvField("=1+1"), "'=1+1");
  EXPECT_EQ(CsvField(" @f(a,b)"), "\"' @f(a,b)\"");
  EXPECT_EQ(CsvField("a-b"), "a-b");
  EXPECT_EQ(CsvField("a\nb"), "\"a\nb\"");
}

TEST(EscapingTest, ControlCharactersAreSpeltOut) {
  EXPECT_EQ(Printable("é\x1b[2J\n\xc2\x9b"), "é\\u001b[2J\\u000a\\u009b");
}

TEST(EscapingTest, JsonIsUtf8AndSafeForATerminal) {
  EXPECT_EQ(JsonString("\\😀\xe9.\xed\xa0\x80!\xf0"), "\"\\\\😀\ufffd.\ufffd!\ufffd\"");
  EXPECT_EQ(JsonString("\"\n\xc2\x9b\xe2\x80\xae"), R"("\"\n\u009b\u202e")");
  EXPECT_EQ(JsonString({}), R"("")");
}

TEST(EscapingTest, JsonBreaksLinesAfterTheComma) {
  JsonWriter json;
  json.Open('{');
  json.Key("é").Value(1);
  WriteList("list", std::vector{"é", ","}, json,
            [&](const char* text) { json.Key("a").Value(text); });
  json.Close('}');
  EXPECT_EQ(std::move(json).Finish(), "{\"é\":1,\n\"list\":[\n{\"a\":\"é\"},\n{\"a\":\",\"}]}\n");
}

}  // namespace
}  // namespace weft
