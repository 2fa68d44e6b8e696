#pragma once

#include "app/sandbox/scene.hpp"

namespace marionette::sandbox {

/// Keys a rig's poses a second apart, and records its performances, as clips that the editor opens.
/// All go into one new document, which is written again on another thread after each.
class ClipRecorder {
public:
    /// The document is named after `setup.file`: `STEM-vr.marionette`, with a number if that exists.
    explicit ClipRecorder(const SceneSetup& setup);
    ~ClipRecorder();
    ClipRecorder(const ClipRecorder&) = delete;
    ClipRecorder& operator=(const ClipRecorder&) = delete;

    /// Takes the pose as it is shown, `dt` after the last.
    void step(const Skeleton& skeleton, const Pose& pose, double dt);

    /// Saves the performance that is being recorded, if any.
    void end_recording();

    /// What it is doing, or last did.
    [[nodiscard]] const std::string& report() const { return report_; }

    /// The next step acts on these.
    bool wants_key = false;
    bool wants_recording = false;

private:
    struct Document;

    void record(const Pose& pose, double dt);
    /// `change` is made on the saver's thread, and names what it added.
    void save(std::function<std::string(Document&)> change);
    void take_reports();

    std::shared_ptr<const OpenFile> file_;
    std::shared_ptr<jobs::Worker> saver_;
    bool live_;
    std::shared_ptr<Document> document_; ///< Only the saver looks inside.
    Skeleton skeleton_;
    Keyframes recording_;
    Pose last_pose_;
    double recorded_frames_ = 0;
    std::string report_;
    std::vector<std::future<std::string>> saving_; ///< Each gives a report.
};

} // namespace marionette::sandbox
