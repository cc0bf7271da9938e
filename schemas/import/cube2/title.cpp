#include "schemas/import/cube2/title.hpp"

#include <cstdint>

namespace qek::importer {
namespace {

// Cube keeps letters where ASCII has most of its control characters, and above it.
constexpr std::u16string_view kBelowSpace = u" ÀÁÂÃÄÅÆÇ     ÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛ";
constexpr std::u16string_view kAboveTilde =
    u"ÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĄąĆćČčĎďĘęĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŸŹźŻżŽž"
    u"ЄБГДЖЗИЙЛПУФЦЧШЩЪЫЬЭЮЯбвгджзийклмнптфцчшщъыьэюяєҐґ";
static_assert(kBelowSpace.size() == ' ' && '~' + kAboveTilde.size() == UINT8_MAX);

}  // namespace

std::string plain_title(std::string_view text) {
  constexpr char kColourCode = '\f';
  std::string title;
  for (size_t i = 0; i < text.size() && text[i] != 0; ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    const char16_t code = byte < ' '   ? kBelowSpace[byte]
                          : byte > '~' ? kAboveTilde[byte - '~' - 1]
                                       : byte;
    if (byte == kColourCode) {
      ++i;
    } else if (code <= '~') {
      title += static_cast<char>(code);
    } else {
      title += static_cast<char>(0xC0 | code >> 6);
      title += static_cast<char>(0x80 | (code & 0x3F));
    }
  }
  return title;
}

}  // namespace qek::importer
