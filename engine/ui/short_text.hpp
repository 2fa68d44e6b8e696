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
        *fmt::format_to_n(letters_.data(), letters_.size() - 1, format, std::forward<Values>(values)...).out = '\0';
    }

    [[nodiscard]] const char* c_str() const { return letters_.data(); }
    operator std::string_view() const { return c_str(); }

private:
    std::array<char, 160> letters_;
};

} // namespace marionette::ui
