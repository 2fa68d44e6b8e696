#pragma once

#include "app/sandbox/figure/figure.hpp"
#include "engine/jobs/worker.hpp"

#include <deque>

namespace marionette::sandbox {

/// Records the user's motion, and writes it as a clip of the figure that they wear: `motion.glb`, with a number if
/// that exists.
class MotionRecorder {
public:
    /// With no `avatar`, the figure is the mannequin in `assets`. Unless it is `live`, a step waits for the file.
    MotionRecorder(std::shared_ptr<const figure::Humanoid> avatar, const std::filesystem::path& assets,
                   std::shared_ptr<jobs::Worker> saver, bool live)
        : avatar_(std::move(avatar)), meshes_(assets / "meshes"), saver_(std::move(saver)), live_(live) {}

    /// Takes the figure's last step. Gives something to tell the user, now and then.
    std::optional<std::string> step(const figure::Figure& figure, double dt);

    /// A recording is written for the avatar that is worn at its end.
    void set_avatar(std::shared_ptr<const figure::Humanoid> avatar) { avatar_ = std::move(avatar); }

    /// Hands what is being recorded, if anything, to the saver.
    void finish();

    /// The next step acts on this.
    bool wants_recording = false;

private:
    struct Recording {
        Proportions user;
        std::deque<std::pair<double, figure::Moment>> moments; ///< With their times.
    };

    std::shared_ptr<const figure::Humanoid> avatar_;
    std::filesystem::path meshes_;
    std::shared_ptr<jobs::Worker> saver_;
    bool live_;
    std::optional<Recording> recording_;
    std::future<std::string> saved_;
};

} // namespace marionette::sandbox
