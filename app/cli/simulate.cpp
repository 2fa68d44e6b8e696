#include "app/cli/bone_flags.hpp"
#include "app/cli/commands.hpp"

#include "app/cli/file_checks.hpp"
#include "app/host/program_video.hpp"
#include "app/host/viewer.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/take/take.hpp"
#include "engine/platform/child_process.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/paths.hpp"
#include "engine/platform/signals.hpp"
#include "engine/platform/status.hpp"
#include "engine/simulator/protocol/driver_pipes.hpp"
#include "engine/window/window.hpp"

#include <fmt/format.h>

#include <thread>

namespace marionette::cli {
namespace {

constexpr Extent window_size{1280, 720};
constexpr std::chrono::milliseconds poll_interval{2};
constexpr double timeout_s = 5; // For a program to connect to the simulator, or to exit when asked.

/// What passes between us and the simulator, in the program's process.
struct Channels {
    const protocol::FrameChannel& frames;
    protocol::ControlSender& control;
    std::optional<host::ProgramVideo>& video;
    std::optional<protocol::DriverPipes> driver;
};

/// Monitors the child program, and stops it when the user quits.
class Supervisor {
public:
    Supervisor(const SimulateOptions& options, const Channels& channels)
        : frames_(channels.frames), control_(channels.control), video_(channels.video), driver_(channels.driver),
          relaying_(options.drive || (options.simulator.take && !platform::standard_input_is_terminal())),
          input_ended_(options.drive) { // A driver's requests are not for the program to read.
        child_ = value_or_throw(platform::ChildProcess::start(options.program, {.piped_input = relaying_}),
                                options.program.front() + ": cannot be run");
    }

    /// The program's exit code, or nothing while it runs.
    std::optional<int> step(bool quit_requested) {
        hold_back_end_of_input();
        if (video_) {
            video_->follow(frames_);
        }
        if (!since_exit_request_ &&
            (quit_requested || platform::interrupted() || (driver_ && driver_->has_driver_gone()))) {
            since_exit_request_.emplace();
        }
        if (since_exit_request_ && !terminated_) {
            control_.send({.incident = protocol::Incident{protocol::Incident::Kind::exit}});
            if (frames_.progress() == protocol::Progress::not_connected || since_exit_request_->seconds() > timeout_s) {
                // Behind a driver, nobody may be there to end a program that ignores being terminated.
                driver_ ? child_->kill_with_descendants() : child_->terminate();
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
        // A program may be reading all its input before it starts. A driver gives it none, and has its own timeout.
        // One that was refused an instance may be unable to exit while a thread of its own waits for input.
        const bool may_want_end = progress == protocol::Progress::not_connected && since_start_.seconds() > timeout_s &&
                                  (!driver_ || frames_.has_refusal());
        if (input_ended_ && (progress == protocol::Progress::finished || may_want_end)) {
            child_->close_input();
            relaying_ = false;
        }
    }

    const protocol::FrameChannel& frames_;
    protocol::ControlSender& control_;
    std::optional<host::ProgramVideo>& video_;
    std::optional<protocol::DriverPipes> driver_;
    bool relaying_;
    bool input_ended_;
    bool terminated_ = false;
    std::unique_ptr<platform::ChildProcess> child_;
    platform::Stopwatch since_start_;
    std::optional<platform::Stopwatch> since_exit_request_;
};

bool is_scripted(const SimulateOptions& options) {
    return options.simulator.take || options.drive;
}

int run_headless(const SimulateOptions& options, const Channels& channels) {
    Supervisor supervisor(options, channels);
    while (true) {
        if (const std::optional<int> status = supervisor.step(false)) {
            return *status;
        }
        std::this_thread::sleep_for(poll_interval);
    }
}

int run_in_window(const SimulateOptions& options, const Channels& channels) {
    const window::Display display;
    const gpu::GpuInstance vulkan(display.vulkan_extensions());
    window::WindowLink link;
    const std::string title = "Marionette: " + std::filesystem::path(options.program.front()).filename().string();
    window::Window window(display, title.c_str(), window_size, link);
    host::Viewer viewer(link, channels.frames, channels.control);
    if (!is_scripted(options)) {
        platform::log_line(
            "Drag moves a hand, and Tab picks the other. Space squeezes, F pulls the trigger. Hold the right "
            "button to look and walk (WASD). V changes the view, F1 to F11 cause faults, Esc quits.");
    }
    Supervisor supervisor(options, channels);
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
    refuse_to_overwrite(given({setup.take}), given({setup.log, setup.record, options.screenshot, options.video}));
    if (setup.take) {
        require_take_file(*setup.take);
        check_take_bones(setup.bones, *setup.take);
        formats::read_take(*setup.take, setup.trackers, setup.bones).or_throw();
        setup.take = platform::absolute_path(*setup.take).string();
    }
    for (std::optional<std::string>* output : {&setup.log, &setup.record}) {
        if (*output && **output != "-") {
            const platform::OutputFile can_be_written(**output);
            *output = platform::absolute_path(**output).string();
        }
    }
    if (!options.headless && !setup.eye_size && !setup.device) {
        setup.eye_size = window_size;
    }
    return setup;
}

protocol::Pictures pictures_wanted(const SimulateOptions& options) {
    using enum protocol::Pictures;
    return options.video && is_scripted(options)                      ? every
           : options.video || options.screenshot || !options.headless ? latest
                                                                      : none;
}

/// False, with a message, if the program showed no picture for a file that needs one.
bool save_pictures(const SimulateOptions& options, const Channels& channels,
                   std::optional<platform::OutputFile>& screenshot) {
    protocol::ShownFrame last;
    if ((screenshot || channels.video) && !channels.frames.read(last)) {
        platform::log_line(fmt::format("no {} was written: {} showed no picture", screenshot ? "screenshot" : "video",
                                       options.program.front()));
        return false;
    }
    if (screenshot) {
        screenshot->write(formats::encode_png(last.picture()));
        screenshot->publish();
    }
    if (channels.video) {
        channels.video->finish(channels.frames);
    }
    return true;
}

} // namespace

void simulate_command(const SimulateOptions& options) {
    protocol::SimulatorSetup setup = simulator_setup(options);
    std::optional<platform::OutputFile> screenshot;
    if (options.screenshot) {
        screenshot.emplace(*options.screenshot);
    }
    std::optional<host::ProgramVideo> video;
    if (options.video) {
        video.emplace(*options.video);
    }
    const protocol::FrameChannel frames(pictures_wanted(options));
    protocol::ControlSender control;
    setup.frames = frames.address();
    setup.control = control.address();
    std::optional<protocol::DriverPipes> driver;
    if (options.drive) {
        driver = protocol::DriverPipes::from_standard_streams();
        setup.driver = driver->address();
    }
    protocol::select_simulator(setup);
    platform::catch_interrupts();
    const Channels channels{frames, control, video, driver};
    const int status = options.headless ? run_headless(options, channels) : run_in_window(options, channels);

    // The loader refuses some things before the simulator hears of them.
    if (status != 0 && frames.progress() == protocol::Progress::not_connected && !frames.has_refusal() &&
        !platform::interrupted()) {
        platform::log_line(
            fmt::format("{} made no OpenXR instance. If nothing above says why, it may need an extension that the "
                        "simulator lacks, or OpenXR 1.1 from an older loader; XR_LOADER_DEBUG=all shows its calls",
                        options.program.front()));
    }
    if (const bool saved = save_pictures(options, channels, screenshot); !saved || status != 0) {
        throw ProgramStatus{status != 0 ? status : 1};
    }
}

} // namespace marionette::cli
