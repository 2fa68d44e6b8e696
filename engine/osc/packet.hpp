// The packets of Open Sound Control 1.0, as far as the VMC protocol needs them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

namespace marionette::osc {

using Argument = std::variant<std::int32_t, float, std::string_view>;

[[nodiscard]] std::string message(std::string_view address, std::initializer_list<Argument> arguments);

/// Messages that the receiver is to apply together, and at once.
class Bundle {
public:
    Bundle();
    void add(std::string_view address, std::initializer_list<Argument> arguments);
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

} // namespace marionette::osc
