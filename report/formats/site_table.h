#ifndef WEFT_REPORT_FORMATS_SITE_TABLE_H_
#define WEFT_REPORT_FORMATS_SITE_TABLE_H_

#include <span>
#include <string>

#include "report/report.h"

namespace weft {

// A line of figures for each entry and, where there are any, a second with its errors, escape
// facts and source text. Columns that are unknown for every entry are left out.
std::string SiteTable(std::span<const Entry* const> entries);

// Sentences on those marks and columns of `SiteTable(entries)` that need explaining.
std::string SiteTableLegend(std::span<const Entry* const> entries);

// The ground truth: what injection kept of each entry.
std::string InjectedTable(std::span<const Entry* const> entries);

// For entries that have no figures.
std::string IdleTable(std::span<const Entry* const> entries);

}  // namespace weft

#endif  // WEFT_REPORT_FORMATS_SITE_TABLE_H_
