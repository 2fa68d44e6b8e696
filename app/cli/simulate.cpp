#include "app/cli/simulate.hpp"

#include "app/cli/run_files.hpp"
#include "app/host/viewer.hpp"
#include "engine/core/child_process.hpp"
#include "engine/core/log.hpp"
#include "engine/core/output_file.hpp"
#include "engine/core/platform.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/take/take.hpp"
#include "engine/window/window.hpp"

#include <fmt/format.h>

#include <thread>

namespace marionette {
namespace {

constexpr Extent window_size{1280, 720};
constexpr std::chrono::milliseconds poll_interval{2};
constexpr double patience_s = 5; // For a program to reach the simulator, or to leave when asked.

/// Watches over the program until it ends.
class Supervisor {
public:
    Supervisor(const SimulateOptions& options, const FrameChannel& frames, ControlSender& control)
        : frames_(frames), control_(control), relaying_(options.simulator.take && !standard_input_is_terminal()) {
        auto started = ChildProcess::start(options.program, {.piped_input = relaying_});
        if (!started) {
            throw Failure(fmt::format("{}: cannot be run: {}", options.program.front(), started.error().message));
        }
        child_ = std::move(*started);
    }

    /// Nothing while the program runs.
    std::optional<int> step(bool quit_requested) {
        hold_back_end_of_input();
        if ((quit_requested || interrupted()) && !since_asked_to_leave_) {
            since_asked_to_leave_.emplace();
        }
        if (since_asked_to_leave_ && !terminated_) {
            control_.send({.rig = standing_rig(), .incident = Incident{Incident::Kind::exit}});
            if (frames_.progress() == Progress::not_connected || since_asked_to_leave_->seconds() > patience_s) {
                child_->terminate();
                terminated_ = true;
            }
        }
        return child_->poll();
    }

private:
    /// Many samples, hello_xr among them, quit when their input ends, which in CI is at once.
    void hold_back_end_of_input() {
        if (!relaying_) {
            return;
        }
        input_ended_ = input_ended_ || !child_->relay_input();
        const Progress progress = frames_.progress();
        if (input_ended_ && (progress == Progress::finished ||
                             (progress == Progress::not_connected && since_start_.seconds() > patience_s))) {
            child_->close_input();
            relaying_ = false;
        }
    }

    const FrameChannel& frames_;
    ControlSender& control_;
    bool relaying_;
    bool input_ended_ = false;
    bool terminated_ = false;
    std::unique_ptr<ChildProcess> child_;
    Stopwatch since_start_;
    std::optional<Stopwatch> since_asked_to_leave_;
};

int run_headless(const SimulateOptions& options, const FrameChannel& frames, ControlSender& control) {
    Supervisor supervisor(options, frames, control);
    while (true) {
        if (const std::optional<int> status = supervisor.step(false)) {
            return *status;
        }
        std::this_thread::sleep_for(poll_interval);
    }
}

int run_in_window(const SimulateOptions& options, const FrameChannel& frames, ControlSender& control) {
    const Display display;
    const GpuInstance vulkan(display.vulkan_extensions());
    WindowLink link;
    const std::string title = "Marionette: " + std::filesystem::path(options.program.front()).filename().string();
    Window window(display, title.c_str(), window_size, link);
    Viewer viewer(link, frames, control);
    if (!options.simulator.take) {
        log_line("Drag moves a hand, and Tab picks the other. Space squeezes, F pulls the trigger. Hold the right "
                 "button to look and walk (WASD). V changes the view, F1 to F11 cause faults, Esc quits.");
    }
    Supervisor supervisor(options, frames, control);
    std::optional<int> status;
    window.run(vulkan, [&] {
        viewer.step();
        status = supervisor.step(viewer.quit_requested());
        return status.has_value();
    });
    return status.value_or(0);
}

/// With whole paths, as the program may change its folder.
SimulatorSetup simulator_setup(const SimulateOptions& options) {
    SimulatorSetup setup = options.simulator;
    refuse_to_overwrite({setup.take}, {setup.log, options.screenshot});
    if (setup.take) {
        require_take_file(*setup.take);
        read_take(*setup.take).or_throw();
        setup.take = std::filesystem::absolute(*setup.take).string();
    }
    if (setup.log && *setup.log != "-") {
        const OutputFile can_be_written(*setup.log);
        setup.log = std::filesystem::absolute(*setup.log).string();
    }
    if (!options.headless && !setup.eye_size && !setup.device) {
        setup.eye_size = window_size;
    }
    return setup;
}

} // namespace

void simulate_command(const SimulateOptions& options) {
    SimulatorSetup setup = simulator_setup(options);
    std::optional<OutputFile> screenshot;
    if (options.screenshot) {
        screenshot.emplace(*options.screenshot);
    }
    const FrameChannel frames(screenshot || !options.headless);
    ControlSender control;
    setup.frames = frames.address();
    setup.control = control.address();
    select_simulator(setup);
    catch_interrupts();
    const int status =
        options.headless ? run_headless(options, frames, control) : run_in_window(options, frames, control);

    if (ShownFrame last; screenshot && frames.read(last)) {
        screenshot->write(encode_png(last.picture()));
        screenshot->publish();
    } else if (screenshot) {
        log_line(fmt::format("no screenshot was written: {} showed no picture", options.program.front()));
        throw ProgramStatus{status != 0 ? status : 1};
    }
    if (status != 0) {
        throw ProgramStatus{status};
    }
}

} // namespace marionette
