#include "server/names/looks.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

namespace qek::names {
namespace {

using icu::UnicodeString;

bool is_invisible(UChar32 code) {
  constexpr UChar32 kBlankBraille = 0x2800;
  return code == kBlankBraille || u_isUWhiteSpace(code) != 0 ||
         u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

UnicodeString visible_part(const UnicodeString& text) {
  UnicodeString visible;
  for (int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    if (!is_invisible(text.char32At(at))) visible += text.char32At(at);
  }
  return visible;
}

// Letters that are drawn alike have the same skeleton.
std::string skeleton_of(const UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  UnicodeString skeleton;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, skeleton, &status);
  std::string utf8;
  return skeleton.toUTF8String(utf8);
}

}  // namespace

std::vector<std::string> looks_of(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const auto text = UnicodeString::fromUTF8({name.data(), static_cast<int32_t>(name.size())});
  UnicodeString visible =
      visible_part(icu::Normalizer2::getNFKCInstance(status)->normalize(text, status));
  if (visible.length() == 0) return {};
  // Some letters are alike only as capitals, such as the Latin and the Cyrillic M.
  std::string as_written = skeleton_of(visible);
  return {std::move(as_written), skeleton_of(visible.foldCase())};
}

}  // namespace qek::names
