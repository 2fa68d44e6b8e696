#pragma once

#include "app/sandbox/figure/figure.hpp"
#include "app/sandbox/user/calibration.hpp"
#include "app/sandbox/user/grabber.hpp"
#include "app/sandbox/user/stature.hpp"
#include "app/sandbox/user/tracked_device.hpp"

namespace marionette::sandbox {

/// The tracked person: their hands, what those grab, their body and its calibration.
class User {
public:
    /// `meshes` and `avatar`, which may be null, must outlive it.
    User(MeshLibrary& meshes, const std::filesystem::path& assets, const figure::Humanoid* avatar,
         const std::optional<Profile>& profile);

    /// These four are one frame, in this order.
    void track(const Input& sensed, double dt);
    void step_hands(std::span<Target> targets, double dt, Feedback& feedback);
    void step_body(const std::optional<HeldTool>& tool, const std::optional<HeldTool>& second_tool, SolverKind solver,
                   double dt);
    /// Gives the profile on the frame that it is measured.
    std::optional<Profile> step_calibration(double dt);

    void set_profile(const Profile& profile);
    /// As `Figure::wear`.
    std::unique_ptr<figure::Avatar> wear(std::unique_ptr<figure::Avatar> avatar) {
        return figure_.wear(std::move(avatar));
    }
    void calibrate() { calibration_.begin(); }
    /// Turned off, the user is measured only once and calibration leaves the hands' turn alone, as in old recordings.
    void set_remeasuring(bool on) { remeasures_ = on; }

    /// Whether `track` has just found the user at a new height, and has guessed their proportions afresh.
    [[nodiscard]] bool measured_again() const { return measured_again_; }

    /// For when the targets are replaced.
    void forget_targets();

    /// A lost hand has its last tracked poses here, and its buttons are as TrackedDevice describes.
    [[nodiscard]] const Input& input() const { return input_; }
    /// As the hands are drawn.
    [[nodiscard]] const std::array<Rigid, 2>& grips() const { return grips_; }
    [[nodiscard]] const figure::Figure& figure() const { return figure_; }
    [[nodiscard]] const Profile& profile() const { return profile_; }
    /// What calibration asks of the user now; empty for nothing.
    [[nodiscard]] std::string_view prompt(bool by_mouse) const { return calibration_.prompt(by_mouse); }

private:
    [[nodiscard]] std::optional<Rigid> wrist_in_grip(std::size_t side) const;

    Input input_;
    std::array<TrackedDevice, 2> hands_;
    std::array<TrackedDevice, tracker_names.size()> trackers_;
    std::array<Rigid, 2> grips_;
    std::array<Grabber, 2> grabbers_{Grabber(left), Grabber(right)};
    Profile profile_;
    figure::Figure figure_;
    bool head_seen_ = false;
    bool remeasures_ = true;
    bool measured_again_ = false;
    Stature stature_;
    Calibration calibration_;
};

} // namespace marionette::sandbox
