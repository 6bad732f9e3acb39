#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace assay::report {

/// What the terminal can show.
struct TextStyle {
  static constexpr std::string_view kBold = "1";
  static constexpr std::string_view kFaint = "2";
  static constexpr std::string_view kRed = "31";
  static constexpr std::string_view kGreen = "32";
  static constexpr std::string_view kYellow = "33";

  bool colour = false;
  size_t width = 120;

  std::string paint(std::string_view code, const std::string& text) const {
    return colour ? "\x1b[" + std::string(code) + 'm' + text + "\x1b[0m" : text;
  }
};

}  // namespace assay::report
