// format_number and parse_number of text.hpp. They give what printf and strtod give in the C
// locale, by exact arithmetic on integers. Those two would be 9 KB of the page, and follow the
// locale.

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>

#include "schemas/text.hpp"

namespace qek {
namespace {

// No point halfway between two doubles has more significant digits than this.
constexpr int kMostDigits = 768;
// Powers of ten beyond which a number is too large for a float, or is zero as a double.
constexpr int kLargestPower = FLT_MAX_10_EXP + 1;
constexpr int kSmallestPower = -324;
constexpr int kBitsPerDigit = 4;  // at most
constexpr int kSpareBits = DBL_MANT_DIG + 2;

// A whole number, rounded down from an exact one.
class WideNumber {
 public:
  void multiply_add(uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (int i = 0; i < size_; ++i, carry >>= 32) {
      carry += uint64_t{words_[i]} * factor;
      words_[i] = static_cast<uint32_t>(carry);
    }
    if (carry != 0) words_[size_++] = static_cast<uint32_t>(carry);
  }

  // Returns the remainder.
  uint32_t divide(uint32_t divisor) {
    uint64_t rest = 0;
    for (int i = size_ - 1; i >= 0; --i) {
      rest = rest << 32 | words_[i];
      words_[i] = static_cast<uint32_t>(rest / divisor);
      rest %= divisor;
    }
    if (size_ > 0 && words_[size_ - 1] == 0) --size_;
    return static_cast<uint32_t>(rest);
  }

  // Multiplies by a power of 2 or 10. A negative power must not be followed by a positive one.
  void scale(uint32_t base, int power) {
    for (int left = std::abs(power); left > 0;) {
      uint32_t factor = 1;
      for (; left > 0 && factor <= UINT32_MAX / 10; --left) factor *= base;
      if (power > 0) {
        multiply_add(factor, 0);
      } else if (divide(factor) != 0) {
        is_inexact = true;
      }
    }
  }

  // Multiplies by a power of 2, and rounds to the nearest, or from halfway to the even.
  void scale_and_round(int power) {
    scale(2, power + 1);
    const bool has_half = divide(2) != 0;
    if (has_half && (is_inexact || words_[0] % 2 != 0)) multiply_add(1, 1);
  }

  int bits() const { return size_ == 0 ? 0 : 32 * size_ - std::countl_zero(words_[size_ - 1]); }
  uint64_t low_bits() const { return uint64_t{words_[1]} << 32 | words_[0]; }

  bool is_inexact = false;  // the exact number is a little larger

 private:
  static constexpr int kMostBits = kBitsPerDigit * (2 * kMostDigits - kSmallestPower) + kSpareBits;
  std::array<uint32_t, kMostBits / 32 + 1> words_{};  // the lowest first
  int size_ = 0;
};

// digits × 10^power
struct Decimal {
  WideNumber digits;
  int digit_count = 0;  // from the first that is not zero
  int64_t power = 0;
};

bool take_letter(std::string_view& text, char letter) {
  const bool is_there = text.starts_with(letter);
  if (is_there) text.remove_prefix(1);
  return is_there;
}

// Says whether it is a minus.
bool take_sign(std::string_view& text) { return !take_letter(text, '+') && take_letter(text, '-'); }

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

void append_digits(Decimal& decimal, std::string_view digits) {
  for (const char digit : digits) {
    if (decimal.digit_count == kMostDigits) {
      decimal.digits.is_inexact |= digit != '0';
      ++decimal.power;
    } else if (decimal.digit_count > 0 || digit != '0') {
      decimal.digits.multiply_add(10, digit - '0');
      ++decimal.digit_count;
    }
  }
}

// False unless all of the text is a number with no sign.
bool read_decimal(std::string_view text, Decimal& decimal) {
  constexpr int64_t kHugeExponent = int64_t{1} << 48;  // more than any text has digits
  const std::string_view whole = take_digits(text);
  const std::string_view fraction = take_letter(text, '.') ? take_digits(text) : "";
  if (whole.empty() && fraction.empty()) return false;
  append_digits(decimal, whole);
  append_digits(decimal, fraction);
  decimal.power -= std::ssize(fraction);
  if (take_letter(text, 'e') || take_letter(text, 'E')) {
    const bool is_negative = take_sign(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return false;
    int64_t exponent = 0;
    for (const char digit : digits) exponent = std::min(exponent * 10 + digit - '0', kHugeExponent);
    decimal.power += is_negative ? -exponent : exponent;
  }
  return text.empty();
}

double nearest_double(Decimal& decimal) {
  const int64_t magnitude = decimal.power + decimal.digit_count;
  if (decimal.digit_count == 0 || magnitude <= kSmallestPower) return 0;
  if (magnitude > kLargestPower) return HUGE_VAL;
  const int power = static_cast<int>(decimal.power);
  // Enough bits after the point that dividing by ten leaves more than a double holds.
  const int point = power < 0 ? kBitsPerDigit * -power + kSpareBits : 0;
  WideNumber& number = decimal.digits;
  number.scale(2, point);
  number.scale(10, power);
  constexpr int kLowestBit = DBL_MIN_EXP - DBL_MANT_DIG;  // of the smallest double
  const int dropped = std::max({number.bits() - DBL_MANT_DIG, point + kLowestBit, 0});
  number.scale_and_round(-dropped);
  return std::ldexp(static_cast<double>(number.low_bits()), dropped - point);
}

// As "%.*f" does, for a finite value with no sign.
std::string with_decimals(float value, int decimals) {
  int exponent = 0;
  const float mantissa = std::frexp(value, &exponent);
  WideNumber number;
  number.multiply_add(1, static_cast<uint32_t>(std::ldexp(mantissa, FLT_MANT_DIG)));
  number.scale(10, decimals);
  number.scale_and_round(exponent - FLT_MANT_DIG);
  std::string text;
  for (int place = 0; place <= decimals || number.bits() > 0; ++place) {
    if (place == decimals && place > 0) text += '.';
    text += static_cast<char>('0' + number.divide(10));
  }
  std::reverse(text.begin(), text.end());
  return text;
}

}  // namespace

std::string format_number(float value) {
  if (std::signbit(value)) return '-' + format_number(-value);
  if (!std::isfinite(value)) return std::isnan(value) ? "nan" : "inf";
  // It ends by the 149th decimal, where any float is exact.
  for (int decimals = 0;; ++decimals) {
    std::string text = with_decimals(value, decimals);
    if (static_cast<float>(parse_number(text).value_or(0)) == value) return text;
  }
}

std::optional<double> parse_number(std::string_view text) {
  const bool is_negative = take_sign(text);
  Decimal decimal;
  if (!read_decimal(text, decimal)) return std::nullopt;
  const double value = nearest_double(decimal);
  if (value > FLT_MAX) return std::nullopt;
  return is_negative ? -value : value;
}

}  // namespace qek
