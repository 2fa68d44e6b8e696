#pragma once

#include <marionette/model.hpp>

#include <future>

namespace marionette::sandbox {

/// Keys a rig's poses a second apart, and records its performances, as clips that the editor opens.
/// All go into one new document, which is written again on another thread after each.
class Animator {
public:
    /// The document is `STEM.marionette`, with a number if that exists. `model` must outlive it.
    Animator(const Model& model, std::filesystem::path stem) : model_(model), stem_(std::move(stem)) {}
    ~Animator();
    Animator(const Animator&) = delete;
    Animator& operator=(const Animator&) = delete;

    void ask_for_key() { wants_key_ = true; }
    void toggle_recording() { wants_recording_ = !wants_recording_; }

    /// Takes the pose as it is shown, `dt` after the last.
    void step(const Skeleton& skeleton, const Pose& pose, double dt);

    [[nodiscard]] bool is_recording() const { return wants_recording_; }
    /// What it is doing, or last did.
    [[nodiscard]] const std::string& report() const { return report_; }

private:
    void record(const Pose& pose, double dt);
    void end_recording();
    void save();
    void take_outcome();

    const Model& model_;
    std::filesystem::path stem_;
    std::filesystem::path path_;
    Skeleton skeleton_;
    Keyframes poses_;
    std::vector<Clip> performances_;
    Keyframes recording_;
    Pose last_pose_;
    double recorded_frames_ = 0;
    bool wants_key_ = false;
    bool wants_recording_ = false;
    std::string report_;
    std::future<std::string> saving_; ///< Gives the error, if any.
};

} // namespace marionette::sandbox
