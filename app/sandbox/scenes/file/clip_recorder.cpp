#include "app/sandbox/scenes/file/clip_recorder.hpp"

#include "engine/platform/log.hpp"

#include <fmt/format.h>

namespace marionette::sandbox::file {
namespace {

constexpr double longest_recording_s = 600;

void append(Keyframes& keyed, int frames_on, const Skeleton& skeleton, const Pose& pose) {
    const Keyframe* last = keyed.keys.empty() ? nullptr : &keyed.keys.back();
    keyed.put({last != nullptr ? last->frame + frames_on : 0,
               key_pose(skeleton, pose, last != nullptr ? last->pose.get() : nullptr)});
}

} // namespace

ClipRecorder::~ClipRecorder() {
    try {
        end_recording();
        finish_saving();
    } catch (const std::exception& error) {
        platform::log_warning(error.what());
    }
}

void ClipRecorder::step(const Skeleton& skeleton, const Pose& pose, double dt) {
    if (saving_.valid() && saving_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        finish_saving();
    }
    if (!wants_recording || skeleton.size() != skeleton_.size()) {
        end_recording();
    }
    if ((wants_key || wants_recording) && skeleton.size() != skeleton_.size()) { // A new skeleton needs a new file.
        skeleton_ = skeleton;
        poses_ = {};
        performances_.clear();
        path_.clear();
    }
    if (std::exchange(wants_key, false)) {
        append(poses_, static_cast<int>(poses_.rate), skeleton_, pose);
        save();
        report_ = fmt::format("Key {} is in {}", poses_.keys.size(), path_.filename().string());
    }
    if (wants_recording) {
        record(pose, dt);
    }
}

void ClipRecorder::record(const Pose& pose, double dt) {
    const double before = recorded_frames_;
    if (recording_.keys.empty()) {
        append(recording_, 0, skeleton_, pose);
        recorded_frames_ = 0;
    } else {
        recorded_frames_ += dt * recording_.rate;
    }
    // The clip has its own frame rate, so its keys are interpolated between the headset's frames.
    while (recording_.keys.back().frame + 1 <= recorded_frames_) {
        const double share = (recording_.keys.back().frame + 1 - before) / (recorded_frames_ - before);
        Pose between = pose;
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            const Rigid place = blend(last_pose_[joint].rigid(), pose[joint].rigid(), share);
            between[joint] = {place.position, place.orientation};
        }
        append(recording_, 1, skeleton_, between);
    }
    last_pose_ = pose;
    report_ = fmt::format("Recording: {:.0f} s", std::floor(recorded_frames_ / recording_.rate));
    wants_recording = recorded_frames_ < longest_recording_s * recording_.rate;
}

void ClipRecorder::end_recording() {
    if (!recording_.keys.empty()) {
        performances_.push_back(
            keyed_clip(fmt::format("performance {}", performances_.size() + 1), std::exchange(recording_, {})));
        save();
        report_ = fmt::format("Performance {} is in {}", performances_.size(), path_.filename().string());
    }
}

void ClipRecorder::save() {
    finish_saving();
    for (int number = 1; path_.empty(); ++number) {
        const std::filesystem::path name =
            stem_.string() + (number > 1 ? fmt::format("-{}.marionette", number) : ".marionette");
        if (std::error_code unknown; !std::filesystem::exists(name, unknown)) {
            path_ = name;
            platform::log_line("Keys and performances are saved in " + path_.string());
        }
    }
    std::vector<Clip> clips = performances_;
    if (!poses_.keys.empty()) {
        clips.insert(clips.begin(), keyed_clip("poses", poses_));
    }
    saving_ = std::async(std::launch::async,
                         [&source = model_, skeleton = skeleton_, clips = std::move(clips), path = path_] {
                             Model model = source;
                             model.skeleton = skeleton;
                             model.clips = clips;
                             model.bookmark = {};
                             const auto saved = save_model(model, path);
                             return saved ? std::string() : saved.error().message;
                         });
}

void ClipRecorder::finish_saving() {
    if (const std::string error = saving_.valid() ? saving_.get() : ""; !error.empty()) {
        platform::log_warning(error);
        report_ = error;
    }
}

} // namespace marionette::sandbox::file
