#pragma once

#include "engine/simulator/calls.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>

namespace marionette::simulator {

/// The top-level paths. Each is known by its place here, so the hands are in the order of their sides.
inline constexpr std::array<std::string_view, 5> user_paths{"/user/hand/left", "/user/hand/right", "/user/head",
                                                            "/user/gamepad", "/user/treadmill"};
inline constexpr std::size_t head_user = 2;
inline constexpr std::size_t gamepad_user = 3;
inline constexpr std::size_t user_count = user_paths.size();

/// One level of a path, which is also the form of an action's name.
[[nodiscard]] bool is_path_level(std::string_view text);

/// An instance's numbers for its path strings.
class Paths {
public:
    Paths();

    /// Refuses a malformed path.
    XrPath intern(std::string_view text);

    /// Refuses a number that was never given out.
    [[nodiscard]] const std::string& text(XrPath path) const;

    /// Refuses any but a top-level user path, such as /user/head.
    void check_user_path(XrPath path) const;

    /// The place of a top-level path.
    [[nodiscard]] static std::optional<std::size_t> user(XrPath path);

private:
    std::vector<std::string> texts_; ///< A path's number is its index plus one.
    std::map<std::string, XrPath, std::less<>> numbers_;
};

} // namespace marionette::simulator
