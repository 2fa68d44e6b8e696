#include "app/cli/bone_flags.hpp"
#include "app/cli/commands.hpp"

#include "app/cli/file_checks.hpp"
#include "app/host/viewer.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/take/take.hpp"
#include "engine/platform/child_process.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/signals.hpp"
#include "engine/platform/status.hpp"
#include "engine/window/window.hpp"

#include <fmt/format.h>

#include <thread>

namespace marionette::cli {
namespace {

constexpr Extent window_size{1280, 720};
constexpr std::chrono::milliseconds poll_interval{2};
constexpr double timeout_s = 5; // For a program to connect to the simulator, or to exit when asked.

/// Monitors the child program, and stops it when the user quits.
class Supervisor {
public:
    Supervisor(const SimulateOptions& options, const protocol::FrameChannel& frames, protocol::ControlSender& control)
        : frames_(frames), control_(control),
          relaying_(options.simulator.take && !platform::standard_input_is_terminal()) {
        child_ = value_or_throw(platform::ChildProcess::start(options.program, {.piped_input = relaying_}),
                                options.program.front() + ": cannot be run");
    }

    /// The program's exit code, or nothing while it runs.
    std::optional<int> step(bool quit_requested) {
        hold_back_end_of_input();
        if ((quit_requested || platform::interrupted()) && !since_exit_request_) {
            since_exit_request_.emplace();
        }
        if (since_exit_request_ && !terminated_) {
            control_.send({.rig = standing_rig(), .incident = protocol::Incident{protocol::Incident::Kind::exit}});
            if (frames_.progress() == protocol::Progress::not_connected || since_exit_request_->seconds() > timeout_s) {
                child_->terminate();
                terminated_ = true;
            }
        }
        return child_->poll();
    }

private:
    /// Many sample programs, such as hello_xr, quit at the end of standard input, which in CI comes at once.
    void hold_back_end_of_input() {
        if (!relaying_) {
            return;
        }
        input_ended_ = input_ended_ || !child_->relay_input();
        const protocol::Progress progress = frames_.progress();
        if (input_ended_ && (progress == protocol::Progress::finished ||
                             (progress == protocol::Progress::not_connected && since_start_.seconds() > timeout_s))) {
            child_->close_input();
            relaying_ = false;
        }
    }

    const protocol::FrameChannel& frames_;
    protocol::ControlSender& control_;
    bool relaying_;
    bool input_ended_ = false;
    bool terminated_ = false;
    std::unique_ptr<platform::ChildProcess> child_;
    platform::Stopwatch since_start_;
    std::optional<platform::Stopwatch> since_exit_request_;
};

int run_headless(const SimulateOptions& options, const protocol::FrameChannel& frames,
                 protocol::ControlSender& control) {
    Supervisor supervisor(options, frames, control);
    while (true) {
        if (const std::optional<int> status = supervisor.step(false)) {
            return *status;
        }
        std::this_thread::sleep_for(poll_interval);
    }
}

int run_in_window(const SimulateOptions& options, const protocol::FrameChannel& frames,
                  protocol::ControlSender& control) {
    const window::Display display;
    const gpu::GpuInstance vulkan(display.vulkan_extensions());
    window::WindowLink link;
    const std::string title = "Marionette: " + std::filesystem::path(options.program.front()).filename().string();
    window::Window window(display, title.c_str(), window_size, link);
    host::Viewer viewer(link, frames, control);
    if (!options.simulator.take) {
        platform::log_line(
            "Drag moves a hand, and Tab picks the other. Space squeezes, F pulls the trigger. Hold the right "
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

/// With absolute paths, as the program may change its working directory.
protocol::SimulatorSetup simulator_setup(const SimulateOptions& options) {
    protocol::SimulatorSetup setup = options.simulator;
    refuse_to_overwrite(given({setup.take}), given({setup.log, options.screenshot}));
    if (setup.take) {
        require_take_file(*setup.take);
        check_take_bones(setup.bones, *setup.take);
        formats::read_take(*setup.take, setup.trackers, setup.bones).or_throw();
        setup.take = std::filesystem::absolute(*setup.take).string();
    }
    if (setup.log && *setup.log != "-") {
        const platform::OutputFile can_be_written(*setup.log);
        setup.log = std::filesystem::absolute(*setup.log).string();
    }
    if (!options.headless && !setup.eye_size && !setup.device) {
        setup.eye_size = window_size;
    }
    return setup;
}

} // namespace

void simulate_command(const SimulateOptions& options) {
    protocol::SimulatorSetup setup = simulator_setup(options);
    std::optional<platform::OutputFile> screenshot;
    if (options.screenshot) {
        screenshot.emplace(*options.screenshot);
    }
    const protocol::FrameChannel frames(screenshot || !options.headless);
    protocol::ControlSender control;
    setup.frames = frames.address();
    setup.control = control.address();
    protocol::select_simulator(setup);
    platform::catch_interrupts();
    const int status =
        options.headless ? run_headless(options, frames, control) : run_in_window(options, frames, control);

    if (protocol::ShownFrame last; screenshot && frames.read(last)) {
        screenshot->write(formats::encode_png(last.picture()));
        screenshot->publish();
    } else if (screenshot) {
        platform::log_line(fmt::format("no screenshot was written: {} showed no picture", options.program.front()));
        throw ProgramStatus{status != 0 ? status : 1};
    }
    if (status != 0) {
        throw ProgramStatus{status};
    }
}

} // namespace marionette::cli
