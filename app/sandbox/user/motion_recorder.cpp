#include "app/sandbox/user/motion_recorder.hpp"

#include "app/sandbox/figure/mannequin_model.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"
#include "engine/timing/frame_meter.hpp"

namespace marionette::sandbox {
namespace {

constexpr double longest_recording_s = 600;

using Moments = std::deque<std::pair<double, figure::Moment>>;

std::filesystem::path write_motion(figure::Humanoid humanoid, const Proportions& user, const Moments& moments) {
    std::size_t next = 1;
    const auto at = [&](double time) {
        while (next + 1 < moments.size() && moments[next].first < time) {
            ++next;
        }
        const auto& [start, from] = moments[next - 1];
        const auto& [end, to] = moments[next];
        return figure::between(from, to, std::min((time - start) / (end - start), 1.0));
    };
    humanoid.model.clips = {
        figure::captured_clip(humanoid, {.performer = user, .duration = moments.back().first, .at = at})};
    humanoid.model.clips.front().name = "motion";
    humanoid.model.bookmark = {};
    std::filesystem::path path = platform::unused_path("motion", ".glb");
    std::ranges::for_each(save_model(humanoid.model, path).or_throw(), platform::log_warning);
    return path;
}

} // namespace

std::optional<std::string> MotionRecorder::step(const figure::Figure& figure, double dt) {
    if (wants_recording && !recording_) {
        recording_ = {figure.body().proportions(), {{0, figure.moment()}}};
        return "Recording your motion";
    }
    if (recording_ && dt > 0) {
        recording_->moments.emplace_back(recording_->moments.back().first + dt, figure.moment());
        wants_recording = wants_recording && recording_->moments.back().first < longest_recording_s;
    }
    if (!wants_recording) {
        finish();
    }
    return jobs::is_ready(saved_) ? std::optional(saved_.get()) : std::nullopt;
}

void MotionRecorder::finish() {
    wants_recording = false;
    std::optional<Recording> done = std::exchange(recording_, std::nullopt);
    if (!done || done->moments.size() < 2) {
        return;
    }
    saved_ = saver_->submit([avatar = avatar_, meshes = meshes_, recording = std::move(*done)] {
        std::string report;
        try {
            figure::Humanoid worn = avatar ? *avatar : *figure::as_humanoid(figure::mannequin_model(meshes));
            report =
                "Your motion is saved in " + write_motion(std::move(worn), recording.user, recording.moments).string();
            platform::log_line(report);
        } catch (const std::exception& error) {
            report = "Your motion could not be saved";
            platform::log_warning(error.what());
        }
        return report;
    });
    if (!live_) {
        const timing::InStage stage(timing::CpuStage::waiting);
        saved_.wait();
    }
}

} // namespace marionette::sandbox
