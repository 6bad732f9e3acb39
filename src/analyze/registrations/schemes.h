#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analyze/registrations/registrations.h"
#include "config/config.h"
#include "resolve/macros/arguments.h"

namespace assay::analyze {

/// One `[[registration]]` of the configuration: how to read a macro's arguments.
class Scheme {
 public:
  /// What the file around a call makes of an argument.
  struct Surroundings {
    std::function<resolve::MacroTokens(resolve::TokenSpan)> expand;
    const std::vector<StringConstant>& constants;
  };

  explicit Scheme(const config::Setting& setting);

  const std::string& kind() const { return implied_.kind; }
  const std::vector<std::string>& block_calls() const { return block_calls_; }
  /// Whether a member call in its block counts, by what starts the chain; empty if that is unknown.
  bool takes_receiver(std::string_view receiver) const;
  /// The backend that `backend_folders` gives a file, or empty.
  std::string backend_at(std::string_view path) const;

  /// The fields that the call itself gives. The name is empty if it has none.
  Registration read(const resolve::MacroCall& call, const Surroundings& around) const;
  /// A copy of `head` for each registering member call among the tokens.
  std::vector<Registration> read_block(const Registration& head, resolve::TokenSpan tokens,
                                       const Surroundings& around) const;

 private:
  void read_chain(resolve::TokenSpan tokens, const Surroundings& around,
                  Registration& registration) const;

  Registration implied_;
  std::vector<std::string> arguments_;
  StringMap<std::string> calls_;  ///< The field that each chained call gives.
  std::vector<std::string> block_calls_;
  std::vector<std::string> block_arguments_;
  std::vector<std::string> block_receivers_;
  std::vector<std::string> backend_folders_;
};

/// By macro. A later entry replaces an earlier one, unless they read different calls of a block.
StringMap<std::vector<Scheme>> read_schemes(const config::Config& config);

/// The string that a constant of the file holds, else the name itself.
std::string resolve_constant(std::string name, const std::vector<StringConstant>& constants);
void add_dtype(Registration& registration, std::string dtype);

}  // namespace assay::analyze
