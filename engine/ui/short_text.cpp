#include "engine/ui/short_text.hpp"

#include <cmath>
#include <cstdint>

namespace marionette::ui {

void ShortText::write(fmt::string_view format, fmt::format_args values) {
    size_ = fmt::vformat_to_n(letters_.data(), letters_.size() - 1, format, values).out - letters_.data();
    letters_[size_] = '\0';
}

void ShortText::append(std::string_view text) {
    for (const char letter : text.substr(0, letters_.size() - 1 - size_)) {
        letters_[size_++] = letter;
    }
    letters_[size_] = '\0';
}

ShortText ShortText::number(std::string_view before, double value, int decimals, std::string_view after) {
    constexpr std::array<double, 4> steps_a_unit{1, 10, 100, 1000};
    constexpr double largest_exact = 1e15;
    const double steps = std::abs(value) * steps_a_unit.at(decimals) + 0.5;
    if (!(steps < largest_exact)) {
        return ShortText("{}{:.{}f}{}", before, value, decimals, after);
    }
    std::array<char, 24> digits{};
    std::size_t first = digits.size();
    auto rest = static_cast<std::uint64_t>(steps);
    for (int place = 0; place <= decimals || rest > 0; ++place, rest /= 10) {
        if (place == decimals && place > 0) {
            digits[--first] = '.';
        }
        digits[--first] = static_cast<char>('0' + rest % 10);
    }
    if (value < 0 && steps >= 1) {
        digits[--first] = '-';
    }
    ShortText text;
    text.append(before);
    text.append({digits.data() + first, digits.size() - first});
    text.append(after);
    return text;
}

} // namespace marionette::ui
