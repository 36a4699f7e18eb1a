#ifndef WEFT_ANALYSIS_COMMAND_TESTING_LISTING_H_
#define WEFT_ANALYSIS_COMMAND_TESTING_LISTING_H_

#include <cstdlib>
#include <sstream>
#include <string>
#include <utility>

#include "analysis/command/sites_command.h"
#include "analysis/metadata/metadata_json.h"
#include "classfile/testing/jdks.h"
#include "gtest/gtest.h"

namespace weft {

inline constexpr char kCart[] = "analysis/command/testdata/shop/Cart.java";

struct Listing {
  Metadata metadata;
  std::string notes;
};

// Runs `weft sites --format json` with a JDK, and expects it to succeed.
inline Listing Sites(SitesOptions options, int release = classfile::kHostJdk) {
  setenv("JAVA_HOME", classfile::JdkHome(release).c_str(), 1);
  options.format = "json";
  std::ostringstream out;
  std::ostringstream err;
  EXPECT_EQ(RunSites(options, out, err), absl::OkStatus());
  return {ParseMetadata(out.str()).value_or(Metadata()), err.str()};
}

}  // namespace weft

#endif  // WEFT_ANALYSIS_COMMAND_TESTING_LISTING_H_
