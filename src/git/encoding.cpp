#include "git/encoding.h"

#include <cstdint>

#include <iconv.h>

namespace assay::git {

void convert_to_utf8(std::string& text, const char* encoding) {
  constexpr size_t kMostBytesPerCharacter = 4;
  std::string converted(text.size() * kMostBytesPerCharacter, '\0');
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return;
  char* from = text.data();
  char* to = converted.data();
  size_t unread = text.size();
  size_t room = converted.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread == 0) text = converted.substr(0, converted.size() - room);
}

}  // namespace assay::git
