#pragma once

#include "app/sandbox/scenes/robot/steering.hpp"

namespace marionette::sandbox::robot {

/// Records what a robot does, a row for each frame, and saves each episode as a CSV file: see docs/robots.md.
class EpisodeRecorder {
public:
    /// Files are named `STEM-episode.csv`, with a number if that exists. `steering` must outlive it.
    EpisodeRecorder(const SceneSetup& setup, std::string stem, const Model& model, const Steering& steering);
    /// Keeps an episode that is still being recorded.
    ~EpisodeRecorder();
    EpisodeRecorder(const EpisodeRecorder&) = delete;
    EpisodeRecorder& operator=(const EpisodeRecorder&) = delete;

    /// Each does nothing if it does not apply.
    void start();
    void keep();
    void discard();

    /// Either stick starts or keeps an episode when it is pushed forward, and discards it when it is held back. It
    /// comes after the robot has moved.
    void step(const Input& input, double dt);

    [[nodiscard]] bool is_recording() const { return is_recording_; }
    /// What it last did, for a few seconds.
    [[nodiscard]] std::string_view report() const { return report_left_s_ > 0 ? report_ : std::string_view(); }

private:
    void read_sticks(const Input& input, double dt);
    void add_row(double time);
    void say(std::string text);

    const Steering& steering_;
    std::string stem_;
    std::shared_ptr<jobs::Worker> saver_;
    bool live_;
    std::vector<int> joints_; ///< The hinges and sliders.
    std::vector<std::string> columns_;
    bool is_recording_ = false;
    std::deque<double> cells_;
    double recorded_s_ = 0;
    bool was_forward_ = false;
    double held_back_s_ = 0;
    std::future<std::string> saving_; ///< Gives a report.
    std::string report_;
    double report_left_s_ = 0;
};

} // namespace marionette::sandbox::robot
