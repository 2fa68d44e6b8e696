#include "app/sandbox/scenes/robot/episode_recorder.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/platform.hpp"
#include "engine/timing/frame_meter.hpp"

#include <fmt/format.h>

#include <utility>

namespace marionette::sandbox::robot {
namespace {

constexpr double longest_episode_s = 3600;
constexpr double discard_after_s = 0.6; // A thumb that slips must not lose an episode.
constexpr std::array pose_columns{"x", "y", "z", "qx", "qy", "qz", "qw"};

/// As RFC 4180 has it.
std::string csv_field(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

/// Gives the report. It shows a failure itself, as the scene may be gone by then.
std::string save(const std::string& stem, std::span<const std::string> columns, const std::deque<double>& cells) try {
    std::string text;
    for (const std::string& column : columns) {
        text += csv_field(column) + (&column == &columns.back() ? '\n' : ',');
    }
    for (std::size_t index = 0; index < cells.size(); ++index) {
        text += fmt::format("{}{}", cells[index], (index + 1) % columns.size() == 0 ? '\n' : ',');
    }
    const std::filesystem::path path = platform::unused_path(stem + "-episode", ".csv");
    platform::OutputFile file(path);
    file.write(text);
    file.publish();
    const std::string report = "The episode is in " + path.string();
    platform::log_line(report);
    return report;
} catch (const std::exception& error) {
    platform::log_warning(error.what());
    return error.what();
}

} // namespace

EpisodeRecorder::EpisodeRecorder(const SceneSetup& setup, std::string stem, const Model& model,
                                 const Steering& steering)
    : steering_(steering), stem_(std::move(stem)), saver_(setup.saver), live_(setup.live), columns_{"t"} {
    for (int joint = 0; joint < model.skeleton.size(); ++joint) {
        if (value_count(model.skeleton[joint].kind) == 1) {
            joints_.push_back(joint);
        }
    }
    for (const char* quantity : {".position", ".velocity"}) {
        for (const int joint : joints_) {
            columns_.push_back(model.skeleton[joint].name + quantity);
        }
    }
    for (const RobotArm& arm : steering.robot().arms) {
        const std::string tool = link_name(model, arm.effector);
        for (const char* whose : {".", ".target_"}) {
            for (const char* number : pose_columns) {
                columns_.push_back(tool + whose + number);
            }
        }
        for (const char* quantity : {".gripper", ".target_gripper", ".steered"}) {
            columns_.push_back(tool + quantity);
        }
    }
}

EpisodeRecorder::~EpisodeRecorder() {
    try {
        keep();
    } catch (const std::exception& error) {
        platform::log_warning(error.what());
    }
}

void EpisodeRecorder::start() {
    if (!std::exchange(is_recording_, true)) {
        recorded_s_ = 0;
        say("Recording an episode");
    }
}

void EpisodeRecorder::keep() {
    if (!std::exchange(is_recording_, false) || cells_.empty()) {
        return;
    }
    say("Saving...");
    saving_ = saver_->submit(
        [stem = stem_, columns = columns_, cells = std::exchange(cells_, {})] { return save(stem, columns, cells); });
    if (!live_) {
        const timing::InStage stage(timing::CpuStage::waiting);
        saving_.wait();
    }
}

void EpisodeRecorder::discard() {
    if (std::exchange(is_recording_, false)) {
        cells_.clear();
        say("The episode is discarded");
    }
}

void EpisodeRecorder::step(const Input& input, double dt) {
    report_left_s_ -= dt;
    read_sticks(input, dt);
    if (is_recording_) {
        add_row(input.time);
        recorded_s_ += dt;
    }
    if (recorded_s_ >= longest_episode_s) {
        keep();
    }
    if (jobs::is_ready(saving_)) {
        say(saving_.get());
    }
}

void EpisodeRecorder::read_sticks(const Input& input, double dt) {
    const float a = input.hands[left].buttons.stick.y;
    const float b = input.hands[right].buttons.stick.y;
    constexpr float pushed = 0.75F;
    constexpr float released = 0.3F;
    const bool is_forward = std::max(a, b) > (was_forward_ ? released : pushed);
    if (!std::exchange(was_forward_, is_forward) && is_forward) {
        is_recording_ ? keep() : start();
    }
    held_back_s_ = std::min(a, b) < -pushed ? held_back_s_ + dt : 0;
    if (held_back_s_ >= discard_after_s) {
        discard();
    }
}

void EpisodeRecorder::add_row(double time) {
    cells_.push_back(time);
    for (const std::span<const double> numbers : {steering_.values(), steering_.velocities()}) {
        for (const int joint : joints_) {
            cells_.push_back(numbers[joint]);
        }
    }
    for (std::size_t arm = 0; arm < steering_.targets.size(); ++arm) {
        const Rigid tool = steering_.tool(arm);
        for (const auto& [place, turn] : {tool, steering_.targets[arm].value_or(tool)}) {
            cells_.insert(cells_.end(), {place.x, place.y, place.z, turn.x, turn.y, turn.z, turn.w});
        }
        const double closure = steering_.closure(arm);
        cells_.insert(cells_.end(),
                      {closure, steering_.closures[arm].value_or(closure), steering_.targets[arm] ? 1.0 : 0.0});
    }
}

void EpisodeRecorder::say(std::string text) {
    constexpr double shown_s = 3;
    report_ = std::move(text);
    report_left_s_ = shown_s;
}

} // namespace marionette::sandbox::robot
