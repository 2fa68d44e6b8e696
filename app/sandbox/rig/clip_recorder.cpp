#include "app/sandbox/rig/clip_recorder.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"
#include "engine/timing/frame_meter.hpp"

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

struct ClipRecorder::Document {
    /// Gives the report, or throws a Failure.
    std::string write(const std::string& addition);

    std::shared_ptr<const OpenFile> file;
    Skeleton skeleton;
    std::filesystem::path path;
    Keyframes poses;
    std::vector<Clip> performances;
};

std::string ClipRecorder::Document::write(const std::string& addition) {
    if (path.empty()) {
        path = platform::unused_path(std::filesystem::path(file->name).stem().string() + "-vr", ".marionette");
        platform::log_line("Keys and performances are saved in " + path.string());
    }
    Model model = file->model;
    model.skeleton = skeleton;
    model.clips = performances;
    if (!poses.keys.empty()) {
        model.clips.insert(model.clips.begin(), keyed_clip("poses", poses));
    }
    model.bookmark = {};
    if (const auto saved = save_model(model, path); !saved) {
        throw Failure(saved.error().message);
    }
    return fmt::format("{} is in {}", addition, path.filename().string());
}

ClipRecorder::ClipRecorder(const SceneSetup& setup) : file_(setup.file), saver_(setup.saver), live_(setup.live) {}

ClipRecorder::~ClipRecorder() {
    try {
        end_recording();
    } catch (const std::exception& error) {
        platform::log_warning(error.what());
    }
}

void ClipRecorder::step(const Skeleton& skeleton, const Pose& pose, double dt) {
    const bool is_new = (wants_key || wants_recording) &&
                        !std::ranges::equal(skeleton.joints(), skeleton_.joints(), {}, &Joint::kind, &Joint::kind);
    if (!wants_recording || is_new) {
        end_recording();
    }
    if (is_new) { // A new skeleton needs a new file.
        skeleton_ = skeleton;
        document_ = std::make_shared<Document>(Document{file_, skeleton});
    }
    if (std::exchange(wants_key, false)) {
        save([pose](Document& document) {
            append(document.poses, static_cast<int>(document.poses.rate), document.skeleton, pose);
            return fmt::format("Key {}", document.poses.keys.size());
        });
    }
    take_reports();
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
    if (recording_.keys.empty()) {
        return;
    }
    save([keys = std::exchange(recording_, {})](Document& document) {
        const std::size_t number = document.performances.size() + 1;
        document.performances.push_back(keyed_clip(fmt::format("performance {}", number), keys));
        return fmt::format("Performance {}", number);
    });
}

void ClipRecorder::save(std::function<std::string(Document&)> change) {
    report_ = "Saving...";
    // The saver reports a failure itself, as this scene may be gone by then.
    saving_.push_back(saver_->submit([document = document_, change = std::move(change)]() -> std::string {
        try {
            return document->write(change(*document));
        } catch (const std::exception& error) {
            platform::log_warning(error.what());
            return error.what();
        }
    }));
    if (!live_) {
        const timing::InStage stage(timing::CpuStage::waiting);
        saving_.back().wait();
    }
}

void ClipRecorder::take_reports() {
    while (!saving_.empty() && jobs::is_ready(saving_.front())) {
        report_ = saving_.front().get();
        saving_.erase(saving_.begin());
    }
}

} // namespace marionette::sandbox
