#include "app/sandbox/scenes/animator.hpp"

#include "engine/platform/log.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

namespace marionette::sandbox {
namespace {

constexpr double longest_recording_s = 600;

void append(Keyframes& keyed, int frames_on, const Skeleton& skeleton, const Pose& pose) {
    const Keyframe* last = keyed.keys.empty() ? nullptr : &keyed.keys.back();
    keyed.put({last != nullptr ? last->frame + frames_on : 0,
               key_pose(skeleton, pose, last != nullptr ? last->pose.get() : nullptr)});
}

} // namespace

Animator::~Animator() {
    try {
        end_recording();
        take_outcome();
    } catch (const std::exception& error) {
        platform::log_warning(error.what());
    }
}

void Animator::step(const Skeleton& skeleton, const Pose& pose, double dt) {
    if (saving_.valid() && saving_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        take_outcome();
    }
    if (!wants_recording_ || skeleton.size() != skeleton_.size()) {
        end_recording();
    }
    if ((wants_key_ || wants_recording_) && skeleton.size() != skeleton_.size()) { // Other joints need another file.
        skeleton_ = skeleton;
        poses_ = {};
        performances_.clear();
        path_.clear();
    }
    if (std::exchange(wants_key_, false)) {
        append(poses_, static_cast<int>(poses_.rate), skeleton_, pose);
        save();
        report_ = fmt::format("Key {} is in {}", poses_.keys.size(), path_.filename().string());
    }
    if (wants_recording_) {
        record(pose, dt);
    }
}

void Animator::record(const Pose& pose, double dt) {
    const double before = recorded_frames_;
    if (recording_.keys.empty()) {
        append(recording_, 0, skeleton_, pose);
        recorded_frames_ = 0;
    } else {
        recorded_frames_ += dt * recording_.rate;
    }
    // The clip's frames fall between the headset's.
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
    wants_recording_ = recorded_frames_ < longest_recording_s * recording_.rate;
}

void Animator::end_recording() {
    if (!recording_.keys.empty()) {
        performances_.push_back(
            keyed_clip(fmt::format("performance {}", performances_.size() + 1), std::exchange(recording_, {})));
        save();
        report_ = fmt::format("Performance {} is in {}", performances_.size(), path_.filename().string());
    }
}

void Animator::save() {
    take_outcome();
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

void Animator::take_outcome() {
    if (const std::string error = saving_.valid() ? saving_.get() : ""; !error.empty()) {
        platform::log_warning(error);
        report_ = error;
    }
}

} // namespace marionette::sandbox
