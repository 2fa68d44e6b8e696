#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>

namespace marionette::ui {

/// A hash of the values that a picture is made from, to tell whether it must be made again.
class Fingerprint {
public:
    /// Of numbers, enumerations and text.
    template <typename... Values>
    explicit Fingerprint(const Values&... values) {
        (add(values), ...);
    }

    template <typename Value>
    void add(const Value& value) {
        if constexpr (std::is_floating_point_v<Value>) {
            mix(std::bit_cast<std::uint64_t>(static_cast<double>(value)));
        } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            mix(static_cast<std::uint64_t>(value));
        } else {
            mix(value.empty() ? 0 : std::hash<std::string_view>()(value));
        }
    }

    bool operator==(const Fingerprint&) const = default;

private:
    void mix(std::uint64_t bits) {
        constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
        hash_ = (hash_ ^ bits) * golden_ratio;
        hash_ ^= hash_ >> 32U;
    }

    std::uint64_t hash_ = 1;
};

} // namespace marionette::ui
