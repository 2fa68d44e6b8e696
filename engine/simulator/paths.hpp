#pragma once

#include "engine/simulator/calls.hpp"

#include <map>
#include <optional>
#include <string>

namespace marionette::simulator {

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

    /// The side that /user/hand/left or /user/hand/right names.
    [[nodiscard]] static std::optional<std::size_t> hand(XrPath path);

private:
    std::vector<std::string> texts_; ///< A path's number is its index plus one.
    std::map<std::string, XrPath, std::less<>> numbers_;
};

} // namespace marionette::simulator
