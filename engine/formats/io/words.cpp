#include "engine/formats/io/words.hpp"

#include "engine/platform/log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace marionette::formats {
namespace {

// Text pasted from a web page or a document brings these two.
constexpr std::string_view no_break_space = "\u00a0";
constexpr std::string_view minus_sign = "\u2212";

/// The length of the white space or comment that `text` starts with.
std::size_t whitespace_length(std::string_view text) {
    if (text.starts_with('#') || text.starts_with("//")) {
        return std::min(text.find('\n'), text.size());
    }
    if (text.starts_with("/*")) {
        const std::size_t end = text.find("*/", 2);
        return end == text.npos ? text.size() : end + 2;
    }
    if (text.starts_with(no_break_space)) {
        return no_break_space.size();
    }
    return !text.empty() && static_cast<unsigned char>(text.front()) <= ' ' ? 1 : 0;
}

bool is_brace(char letter) {
    return letter == '{' || letter == '}';
}

} // namespace

Result<double> parse_number(std::string_view word) {
    std::string plain(word);
    if (word.starts_with(minus_sign)) {
        plain.replace(0, minus_sign.size(), 1, '-');
    } else if (word.starts_with('+') && !word.starts_with("+-")) {
        plain.erase(0, 1);
    }
    double number = 0;
    const char* const end = plain.data() + plain.size();
    const auto parsed = std::from_chars(plain.data(), end, number);
    if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end) {
        const bool has_comma = parsed.ptr != end && *parsed.ptr == ',';
        return Error{fmt::format("{} is not a number{}", quote(word),
                                 has_comma ? "; write a decimal point, not a comma, and spaces between numbers" : "")};
    }
    if (!std::isfinite(number)) {
        return Error{fmt::format("{} is not a finite number", quote(word))};
    }
    if (parsed.ec == std::errc::result_out_of_range || std::abs(number) > max_number) {
        return Error{fmt::format("{} is out of range; the limit is {}", quote(word), max_number)};
    }
    return number;
}

Range range_between(double min, double max) {
    return {min <= -max_number ? Range{}.min : min, max >= max_number ? Range{}.max : max};
}

std::optional<JointKind> joint_kind_named(std::string_view name) {
    for (const JointKind kind :
         {JointKind::fixed, JointKind::hinge, JointKind::slider, JointKind::ball, JointKind::free}) {
        if (name == name_of(kind)) {
            return kind;
        }
    }
    return std::nullopt;
}

std::string shortened(std::string_view word) {
    constexpr std::size_t longest = 40;
    if (word.size() <= longest) {
        return platform::printable(word);
    }
    std::size_t cut = longest;
    while (cut > 0 && (static_cast<unsigned char>(word[cut]) & 0xc0U) == 0x80U) { // Inside a UTF-8 character.
        --cut;
    }
    return platform::printable(word.substr(0, cut)) + "...";
}

std::string quote(std::string_view word) {
    return fmt::format("\"{}\"", shortened(word));
}

std::string_view unquoted(std::string_view name) {
    return name.size() >= 2 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2) : name;
}

std::string lower_case(std::string_view word) {
    std::string lower(word);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string_view Words::next() {
    skip_whitespace();
    return rest_.empty() ? std::string_view() : take_word();
}

std::string_view Words::next_in_name() {
    const std::string_view ahead = rest_.substr(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    if (ahead.size() < 2 || ahead[0] != '#' || ahead[1] < '0' || ahead[1] > '9') {
        return next();
    }
    rest_ = ahead;
    return take_word();
}

std::string_view Words::take_word() {
    word_line_ = line_;
    // A name may hold a #, as in bone#2; after a number it starts a comment.
    const bool is_number = std::string_view("+-.0123456789").find(rest_.front()) != std::string_view::npos;
    const auto ends_at = [&](std::size_t index) {
        return index == rest_.size() || is_brace(rest_[index]) ||
               (rest_[index] == '#' ? is_number : whitespace_length(rest_.substr(index)) > 0);
    };
    std::size_t length = 1;
    while (!is_brace(rest_.front()) && !ends_at(length)) {
        ++length;
    }
    const std::string_view word = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return word;
}

Error Words::error(std::string_view cause) const {
    return {fmt::format("{}:{}: {}", file_name_, word_line_, cause)};
}

void Words::skip_whitespace() {
    while (const std::size_t length = whitespace_length(rest_)) {
        const std::string_view gap = rest_.substr(0, length);
        line_ += static_cast<int>(std::count(gap.begin(), gap.end(), '\n'));
        rest_.remove_prefix(length);
    }
}

} // namespace marionette::formats
