#pragma once

#include "app/sandbox/user/bare_hands.hpp"

#include <marionette/body.hpp>

#include <string_view>

namespace marionette::sandbox {

/// Measures the user when they stretch out both arms and pull a trigger, and offers to if their arms seem too short or
/// a tracker has no role.
class Calibration {
public:
    /// Someone who is `measured` already gets no offer.
    explicit Calibration(bool measured) : offer_made_(measured) {}

    void begin();
    /// Makes no offer for a tracker with no role, such as one on a shelf.
    void ignore_spare_trackers() { tracker_offer_made_ = true; }

    /// Gives the profile on the frame that it is taken.
    std::optional<Profile> step(const Input& input, const BodyPose& body, const Profile& current, bool turns_hands,
                                double dt);

    [[nodiscard]] bool waiting() const { return seconds_left_ > 0; }
    /// What to tell the user now; empty for nothing.
    [[nodiscard]] std::string_view prompt(bool by_mouse) const;

private:
    struct Prompt {
        std::string_view for_controllers;
        std::string_view for_mouse;
        std::string_view for_bare_hands;
    };

    void count_overreach(const Input& input, const BodyPose& body);
    void offer_for_trackers(const Input& input, const Profile& current);

    BareHands bare_;
    bool offer_made_;
    bool tracker_offer_made_ = false;
    int overreaches_ = 0;
    std::array<bool, 2> beyond_{};
    bool trigger_down_ = true;
    bool asked_ = false; ///< By the user, rather than offered.
    double seconds_left_ = 0;
    Prompt prompt_;
};

} // namespace marionette::sandbox
