#pragma once

#include <marionette/model.hpp>

#include <future>

namespace marionette::sandbox::file {

/// Keys a rig's poses a second apart, and records its performances, as clips that the editor opens.
/// All go into one new document, which is written again on another thread after each.
class ClipRecorder {
public:
    /// The document is `STEM.marionette`, with a number if that exists. `model` must outlive it.
    ClipRecorder(const Model& model, std::filesystem::path stem) : model_(model), stem_(std::move(stem)) {}
    ~ClipRecorder();
    ClipRecorder(const ClipRecorder&) = delete;
    ClipRecorder& operator=(const ClipRecorder&) = delete;

    /// Takes the pose as it is shown, `dt` after the last.
    void step(const Skeleton& skeleton, const Pose& pose, double dt);

    /// What it is doing, or last did.
    [[nodiscard]] const std::string& report() const { return report_; }

    /// The next step acts on these.
    bool wants_key = false;
    bool wants_recording = false;

private:
    void record(const Pose& pose, double dt);
    void end_recording();
    void save();
    void finish_saving();

    const Model& model_;
    std::filesystem::path stem_;
    std::filesystem::path path_;
    Skeleton skeleton_;
    Keyframes poses_;
    std::vector<Clip> performances_;
    Keyframes recording_;
    Pose last_pose_;
    double recorded_frames_ = 0;
    std::string report_;
    std::future<std::string> saving_; ///< Gives the error, if any.
};

} // namespace marionette::sandbox::file
