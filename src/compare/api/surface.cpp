#include "compare/api/surface.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::compare {
namespace {

std::vector<Signature::Parameter> parse_parameters(const std::string& json) {
  std::vector<Signature::Parameter> parameters;
  if (json.empty()) return parameters;
  for (const auto& parts : nlohmann::json::parse(json)) {
    const auto part = [&](size_t at) {
      return at < parts.size() ? parts[at].get<std::string>() : std::string();
    };
    if (part(0) != "void") parameters.push_back({part(0), part(1), part(2)});
  }
  return parameters;
}

}  // namespace

std::string Declaration::scope() const {
  const size_t own = name.size() + (kind.starts_with("python") ? 1 : 2);
  return qualified_name.substr(0, qualified_name.size() > own ? qualified_name.size() - own : 0);
}

Surface::Surface(const store::Database& database) {
  for (auto row = database.query("SELECT path, spelling, origin FROM public_headers");
       row.step();) {
    headers_.emplace(row.text(0), row.text(1));
    origin_ = row.text(2);
  }
  for (auto row = database.query("SELECT path, status FROM files WHERE is_header"); row.step();) {
    paths_.insert(row.text(0));
    if (row.text(1) != "indexed") unread_.insert(row.text(0));
  }
  for (auto row = database.query("SELECT path, target FROM includes WHERE target_id NOT NULL");
       row.step();) {
    if (paths_.contains(row.text(0))) includes_[row.text(0)].push_back(row.text(1));
  }
  read_declarations(database);
}

void Surface::read_declarations(const store::Database& database) {
  for (auto row = database.query(resource("queries/api/surface.sql")); row.step();) {
    Declaration one{
        .kind = row.text(0),
        .name = row.text(1),
        .qualified_name = row.text(2),
        .path = row.text(3),
        .line = static_cast<int>(row.integer(4)),
        .flags = static_cast<uint32_t>(row.integer(5)),
        .access = static_cast<Access>(row.integer(6)),
        .macro_parameters = static_cast<int>(row.integer(7)),
        .text = row.text(8),
        .signature = {row.text(9), row.text(10), row.text(11), parse_parameters(row.text(12))},
        .is_listed = !row.is_null(14),
        .is_deprecated = row.integer(14) != 0};
    const std::string bases = row.text(13);
    for (const std::string_view base : split(bases, ',')) {
      if (!base.empty()) one.bases.emplace_back(base);
    }
    by_name_[one.qualified_name].push_back(std::move(one));
  }
}

const std::vector<Declaration>& Surface::named(const std::string& qualified_name) const {
  static const std::vector<Declaration> kNone;
  const auto found = by_name_.find(qualified_name);
  return found == by_name_.end() ? kNone : found->second;
}

const Declaration* Surface::find_type(const std::string& name, std::string scope) const {
  if (name.starts_with("::")) return find_type(name.substr(2), "");
  while (true) {
    const Declaration* best = nullptr;
    for (const Declaration& one : named(scope.empty() ? name : (scope + "::").append(name))) {
      if (one.is_type() && (best == nullptr ||
                            (one.is_record() && one.has(Symbol::kDefinition) && !best->is_listed)))
        best = &one;
    }
    if (best != nullptr || scope.empty()) return best;
    const size_t cut = scope.rfind("::");
    scope.resize(cut == std::string::npos ? 0 : cut);
  }
}

std::string Surface::successor(const std::string& path, const std::string& spelling) const {
  if (headers_.contains(path)) return path;
  std::string nearest;
  for (const auto& [other, spelled] : headers_) {
    if (spelled == spelling) return other;
    // Where a destination is not known, a spelling is only the file's name.
    if ((spelled == file_name(spelling) && path_ends_with(other, spelling)) ||
        (spelling == file_name(spelled) && path_ends_with(path, spelled)))
      nearest = other;
  }
  return nearest;
}

bool Surface::reaches(const std::string& header, const std::string& path) const {
  if (header == path) return true;
  const auto [closure, is_new] = closures_.try_emplace(header);
  for (std::vector<std::string> open(is_new ? 1 : 0, header); !open.empty();) {
    const auto edges = includes_.find(open.back());
    open.pop_back();
    if (edges == includes_.end()) continue;
    for (const std::string& next : edges->second) {
      if (closure->second.insert(next).second) open.push_back(next);
    }
  }
  return closure->second.contains(path);
}

}  // namespace assay::compare
