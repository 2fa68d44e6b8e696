#pragma once

#include "app/sandbox/scene.hpp"

#include <marionette/wave.hpp>

namespace marionette::sandbox::skinning {

/// Bakes waves into new documents for the editor, on the saver's thread.
class WaveSaver {
public:
    explicit WaveSaver(const SceneSetup& setup) : saver_(setup.saver), live_(setup.live) {}

    /// Writes `STEM-wave.marionette`, with a number if that exists: the model, with one cycle as a further clip.
    void save(std::shared_ptr<const Model> model, std::string stem, Wave wave, std::vector<JointValues> centre);
    void say(std::string text);
    void step(double dt);

    /// What it is doing or has just done; empty after a few seconds.
    [[nodiscard]] const std::string& report() const { return report_; }

private:
    std::shared_ptr<jobs::Worker> saver_;
    bool live_;
    std::future<std::string> saving_; ///< Gives the report.
    std::string report_;
    double seconds_left_ = 0;
};

} // namespace marionette::sandbox::skinning
