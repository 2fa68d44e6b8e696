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

    [[nodiscard]] const char* c_str() const { return letters_.data(); }
    operator std::string_view() const { return c_str(); }

private:
    /// Not inline, as each file that formats into a buffer compiles most of fmt again.
    void write(fmt::string_view format, fmt::format_args values);

    std::array<char, 160> letters_;
};

} // namespace marionette::ui
