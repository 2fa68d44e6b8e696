#pragma once

#include <fmt/format.h>

#include <array>
#include <string_view>

namespace marionette::ui {

/// A line of the panel, formatted without allocating. What does not fit is cut off.
class ShortText {
public:
    template <typename... Values>
    explicit ShortText(fmt::format_string<Values...> format, Values&&... values) {
        write(format, fmt::make_format_args(values...));
    }

    /// A number with up to three decimals, between two short texts. It is several times as fast as a format.
    [[nodiscard]] static ShortText number(std::string_view before, double value, int decimals,
                                          std::string_view after = {});

    [[nodiscard]] const char* c_str() const { return letters_.data(); }
    operator std::string_view() const { return {letters_.data(), size_}; }

private:
    ShortText() = default;

    void append(std::string_view text);
    /// Not inline, as each file that formats into a buffer compiles most of fmt again.
    void write(fmt::string_view format, fmt::format_args values);

    std::array<char, 160> letters_;
    std::size_t size_ = 0;
};

} // namespace marionette::ui
