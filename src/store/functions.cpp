#include "store/functions.h"

#include <re2/re2.h>
#include <sqlite3.h>

#include "store/text_search.h"
#include "support/path.h"

namespace assay::store {
namespace {

std::optional<std::string_view> text_of(sqlite3_value* value) {
  const auto* chars = reinterpret_cast<const char*>(sqlite3_value_text(value));
  if (chars == nullptr) return std::nullopt;
  return std::string_view(chars, sqlite3_value_bytes(value));
}

template <std::string_view (*Part)(std::string_view)>
void path_part(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  if (const auto path = text_of(arguments[0])) {
    const std::string_view part = Part(*path);
    sqlite3_result_text64(context, part.data(), part.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
}

template <bool (*Test)(std::string_view, std::string_view)>
void path_test(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const auto path = text_of(arguments[0]);
  const auto other = text_of(arguments[1]);
  if (path && other && afford_search(context, path->size(), other->size()))
    sqlite3_result_int(context, Test(*path, *other) ? 1 : 0);
}

void regexp(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const auto pattern = text_of(arguments[0]);
  const auto text = text_of(arguments[1]);
  if (!pattern || !text || !afford_search(context, text->size(), pattern->size())) return;
  // SQLite keeps data only beside a constant, and a pattern from the settings is none.
  thread_local std::shared_ptr<const RE2> latest;
  auto* kept = static_cast<std::shared_ptr<const RE2>*>(sqlite3_get_auxdata(context, 0));
  if (kept == nullptr && (!latest || latest->pattern() != *pattern))
    latest = std::make_shared<const RE2>(std::string(*pattern), RE2::Quiet);
  const RE2& compiled = kept != nullptr ? **kept : *latest;
  if (!compiled.ok()) {
    sqlite3_result_error(context, ("bad regular expression: " + compiled.error()).c_str(), -1);
    return;
  }
  sqlite3_result_int(context, RE2::PartialMatch(*text, compiled) ? 1 : 0);
  if (kept == nullptr) {
    sqlite3_set_auxdata(context, 0, new std::shared_ptr(latest),
                        [](void* data) { delete static_cast<std::shared_ptr<const RE2>*>(data); });
  }
}

}  // namespace

void add_sql_functions(const Database& database) {
  const auto add = [&](const char* name, int arguments, decltype(regexp)* function) {
    sqlite3_create_function(database.handle(), name, arguments,
                            SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, nullptr,
                            function, nullptr, nullptr);
  };
  add_metered_searches(database);
  add("regexp", 2, regexp);
  add("file_name", 1, path_part<file_name>);
  add("parent_folder", 1, path_part<parent_folder>);
  add("stem", 1, path_part<stem>);
  add("extension", 1, path_part<extension>);
  add("is_under", 2, path_test<is_under>);
  add("matches_glob", 2, path_test<matches_glob>);
}

}  // namespace assay::store
