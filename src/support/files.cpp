#include "support/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "assay/error.h"

namespace assay {
namespace {

using FileHandle = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail(const std::string& verb, const std::string& path) {
  throw Error("cannot " + verb + " " + path + ": " + std::generic_category().message(errno));
}

}  // namespace

std::string read_file(const std::string& path) {
  const FileHandle file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) fail("read", path);
  std::string content;
  std::array<char, 1 << 16> buffer;
  while (const size_t size = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    content.append(buffer.data(), size);
  }
  if (std::ferror(file.get()) != 0) fail("read", path);
  return content;
}

void write_file(const std::string& path, std::string_view content) {
  const FileHandle file(std::fopen(path.c_str(), "wb"), std::fclose);
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fflush(file.get()) != 0) {
    fail("write", path);
  }
}

}  // namespace assay
