#include "engine/formats/obj/statements.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/readers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

namespace marionette::formats {
namespace {

/// Control characters count, such as the Ctrl-Z with which DOS programs end a file.
bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// Where the comment starts in a statement that gives a name, which may be `Material #2` or `wood#old`.
std::size_t comment_after_name(std::string_view text) {
    std::size_t at = text.find('#');
    const auto is_in_name = [&] {
        const char after = at + 1 < text.size() ? text[at + 1] : ' ';
        return (after >= '0' && after <= '9') || (at > 0 && !is_blank(text[at - 1]) && !is_blank(after));
    };
    while (at != text.npos && is_in_name()) {
        at = text.find('#', at + 1);
    }
    return at;
}

} // namespace

Statements::Statements(const std::filesystem::path& path, Format format)
    : lines_(LineReader::open(path, format == Format::obj ? max_obj_size : max_mtl_size).or_throw()), format_(format) {}

bool Statements::next() {
    text_.clear();
    while (const std::optional<std::string> line = lines_.next().or_throw()) {
        const std::string_view code = trimmed(std::string_view(*line).substr(0, line->find('#')));
        if (format_ == Format::mtl || !code.ends_with('\\')) {
            text_ += *line;
            split();
            return true;
        }
        text_.append(code).back() = ' ';
        if (text_.size() > max_line_length) {
            fail(fmt::format("the continued line is longer than the limit of {} MiB", max_line_length >> 20));
        }
    }
    split();
    return !text_.empty();
}

void Statements::split() {
    constexpr std::array<std::string_view, 6> naming{"o", "g", "usemtl", "mtllib", "newmtl", "map_kd"};
    const std::string_view text = text_;
    std::size_t end = text.find('#');
    rest_ = trimmed(text.substr(0, end));
    const std::string_view word = take_word();
    keyword_ = lower_case(word);
    if (end != text.npos && std::ranges::find(naming, keyword_) != naming.end()) {
        end = comment_after_name(text);
        rest_ = trimmed(trimmed(text.substr(0, end)).substr(word.size()));
    }
    comment_ = text.substr(std::min(end, text.size()));
}

std::string_view Statements::take_word() {
    const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, is_blank));
    rest_ = trimmed(rest_.substr(word.size()));
    return word;
}

float Statements::take_number(std::string_view missing) {
    const std::string_view word = take_word();
    if (word.empty()) {
        fail(missing);
    }
    double number = 0;
    const char* const end = word.data() + word.size();
    if (const auto parsed = std::from_chars(word.data(), end, number); parsed.ec != std::errc() || parsed.ptr != end) {
        const Result<double> as_typed = parse_number(word);
        number = as_typed ? *as_typed : NAN;
    }
    if (!std::isfinite(static_cast<float>(number))) {
        fail(fmt::format("'{}' is not a finite number, written like -1.5{}", shortened(word),
                         word.find(',') == word.npos ? "" : "; write a decimal point, not a comma"));
    }
    return static_cast<float>(number);
}

} // namespace marionette::formats
