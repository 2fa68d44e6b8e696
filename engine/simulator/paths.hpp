#pragma once

#include "engine/simulator/calls.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>

namespace marionette::simulator {

/// The top-level user paths. A "user" is an index into this, so the hands' indices equal their sides.
/// The trackers' follow in the order of TrackerRole, and then those roles that no simulated tracker has.
inline constexpr std::array<std::string_view, 23> user_paths{"/user/hand/left",
                                                             "/user/hand/right",
                                                             "/user/head",
                                                             "/user/gamepad",
                                                             "/user/treadmill",
                                                             "/user/eyes_ext",
                                                             "/user/vive_tracker_htcx/role/waist",
                                                             "/user/vive_tracker_htcx/role/chest",
                                                             "/user/vive_tracker_htcx/role/left_foot",
                                                             "/user/vive_tracker_htcx/role/right_foot",
                                                             "/user/vive_tracker_htcx/role/left_knee",
                                                             "/user/vive_tracker_htcx/role/right_knee",
                                                             "/user/vive_tracker_htcx/role/left_elbow",
                                                             "/user/vive_tracker_htcx/role/right_elbow",
                                                             "/user/vive_tracker_htcx/role/left_shoulder",
                                                             "/user/vive_tracker_htcx/role/right_shoulder",
                                                             "/user/vive_tracker_htcx/role/handheld_object",
                                                             "/user/vive_tracker_htcx/role/camera",
                                                             "/user/vive_tracker_htcx/role/keyboard",
                                                             "/user/vive_tracker_htcx/role/left_wrist",
                                                             "/user/vive_tracker_htcx/role/right_wrist",
                                                             "/user/vive_tracker_htcx/role/left_ankle",
                                                             "/user/vive_tracker_htcx/role/right_ankle"};
inline constexpr std::size_t head_user = 2;
inline constexpr std::size_t gamepad_user = 3;
inline constexpr std::size_t eyes_user = 5;
inline constexpr std::size_t first_tracker_user = 6;
inline constexpr std::size_t user_count = user_paths.size();

/// Whether `text` is a valid path component, as an action's name must also be.
[[nodiscard]] bool is_path_level(std::string_view text);

/// An instance's table of path strings and their XrPath values.
class Paths {
public:
    Paths(bool has_eyes, bool has_trackers);

    /// Throws for a malformed path.
    XrPath intern(std::string_view text);

    /// Throws for an unknown XrPath.
    [[nodiscard]] const std::string& text(XrPath path) const;

    /// Throws unless it is a top-level user path, such as /user/head.
    void check_user_path(XrPath path) const;

    /// The index in `user_paths`.
    [[nodiscard]] static std::optional<std::size_t> user(XrPath path);
    [[nodiscard]] static XrPath of_user(std::size_t user) { return user + 1; }

private:
    bool has_eyes_;
    bool has_trackers_;
    std::vector<std::string> texts_; ///< A path's number is its index plus one.
    std::map<std::string, XrPath, std::less<>> numbers_;
};

} // namespace marionette::simulator
