#include "app/cli/run.hpp"

#include "app/cli/commands.hpp"
#include "app/cli/file_checks.hpp"
#include "app/cli/sandbox_setup.hpp"
#include "app/host/frame_loop.hpp"
#include "engine/formats/take/take_sharing.hpp"
#include "engine/gpu/validation.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/memory.hpp"
#include "engine/platform/program.hpp"
#include "engine/platform/signals.hpp"
#include "engine/window/window.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <thread>

namespace marionette::cli {
namespace {

constexpr Extent window_size{1280, 720};
constexpr Extent window_eye_size{1920, 1080}; // The window's shape, so that it shows all that an eye sees.
constexpr double reconnect_timeout_s = 3;
constexpr std::chrono::milliseconds reconnect_pause{250};
constexpr int most_losses_without_a_frame = 5;

/// Nothing if the simulator is to be used. If that is for want of a headset, `why_not` says why.
std::optional<xr::Runtime> connect_to_headset(const RunOptions& options, std::string& why_not) {
    // Taken for a headset, the simulator would get no input from the mouse.
    const bool has_no_other = options.xr != XrChoice::headset && protocol::is_simulator_imposed();
    if (options.take || options.device || options.xr == XrChoice::simulator || has_no_other) {
        return std::nullopt;
    }
    Result<xr::Runtime> runtime = xr::Runtime::connect(!options.no_render);
    if (runtime) {
        return std::move(*runtime);
    }
    if (options.xr == XrChoice::headset) {
        throw Failure(fmt::format("no headset: {}; {}", runtime.error().message, xr::headset_advice()));
    }
    why_not = runtime.error().message;
    platform::log_line(fmt::format("Using the simulator, because {}.", why_not));
    return std::nullopt;
}

/// Makes a run's connections: the first, and another to the same runtime after each loss.
class Connector {
public:
    Connector(const RunOptions& options, std::vector<std::string> take_bones, const window::Display* display)
        : options_(options), take_bones_(std::move(take_bones)), display_(display) {}

    std::unique_ptr<host::Connection> connect() {
        if (std::optional<xr::Runtime> headset = connect_to_headset(options_, why_no_headset_)) {
            return with_graphics(std::move(*headset));
        }
        protocol::SimulatorSetup& setup =
            simulator_.emplace(protocol::SimulatorSetup{options_.take, options_.device, options_.eye_size});
        setup.trackers = options_.trackers;
        setup.bones = take_bones_;
        if (display_ != nullptr && !options_.device) {
            setup.eye_size = options_.eye_size.value_or(window_eye_size);
        }
        if (display_ != nullptr && !options_.take) {
            setup.control = control_.emplace().address();
        }
        try {
            return with_graphics(xr::Runtime::connect_to_simulator(setup, !options_.no_render));
        } catch (const Failure&) {
            if (options_.take) {
                formats::read_take(*options_.take, {}, take_bones_).or_throw(); // If it is the cause, this says where.
            }
            throw;
        }
    }

    /// Null if the runtime does not come back.
    std::unique_ptr<host::Connection> reconnect() {
        if (simulator_) {
            return with_graphics(xr::Runtime::connect_to_simulator(*simulator_, !options_.no_render));
        }
        for (const platform::Stopwatch waiting; waiting.seconds() < reconnect_timeout_s && !platform::interrupted();) {
            std::this_thread::sleep_for(reconnect_pause);
            if (Result<xr::Runtime> runtime = xr::Runtime::connect(!options_.no_render)) {
                return with_graphics(std::move(*runtime));
            }
        }
        return nullptr;
    }

    /// With no terminal to say why a headset is not used, the title does.
    [[nodiscard]] std::string window_title() const {
        return why_no_headset_.empty() || platform::messages_are_seen()
                   ? "Marionette"
                   : "Marionette - on the simulator, because " + why_no_headset_;
    }

    [[nodiscard]] bool simulated() const { return simulator_.has_value(); }
    [[nodiscard]] protocol::ControlSender* control() { return control_ ? &*control_ : nullptr; }

private:
    [[nodiscard]] std::unique_ptr<host::Connection> with_graphics(xr::Runtime runtime) const {
        auto connection = std::make_unique<host::Connection>(std::move(runtime));
        if (connection->runtime.uses_graphics()) {
            connection->graphics.emplace(connection->runtime, display_ != nullptr ? display_->vulkan_extensions()
                                                                                  : std::span<const char* const>());
        }
        return connection;
    }

    const RunOptions& options_;
    std::vector<std::string> take_bones_;
    const window::Display* display_;
    std::string why_no_headset_;
    std::optional<protocol::SimulatorSetup> simulator_;
    std::optional<protocol::ControlSender> control_;
};

std::shared_ptr<const formats::Take> take_playing_on(const xr::Runtime& simulator) {
    std::shared_ptr<const formats::Take> take;
    xr::extension_function<formats::ShareTake>(simulator, formats::share_take_name)(take);
    if (take) { // The simulator gave these while it was muted.
        std::ranges::for_each(take->warnings, platform::log_warning);
    }
    return take;
}

/// Window systems must be served from the main thread, so with a window the frames run on another.
void run_one_session(host::FrameLoop& loop, const host::Connection& connection, window::Window* window) {
    if (window == nullptr || !connection.graphics) {
        loop.run(connection, {});
        return;
    }
    std::packaged_task task([&](const std::stop_token& stop) { loop.run(connection, stop); });
    std::future<void> done = task.get_future();
    const std::jthread frames(std::move(task));
    window->run(connection.graphics->instance,
                [&] { return done.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    done.get();
}

/// Even a lost session gets a new instance and a new Vulkan device, as the headset may come back on another GPU.
void run_sessions(host::FrameLoop& loop, std::unique_ptr<host::Connection>& connection, Connector& connector,
                  window::Window* window) {
    for (int losses = 0; connection && losses < most_losses_without_a_frame; connection = connector.reconnect()) {
        const std::size_t frames_before = loop.stats().frames;
        try {
            run_one_session(loop, *connection, window);
            return;
        } catch (const xr::Lost& lost) {
            if (loop.wants_to_end()) {
                return;
            }
            platform::log_warning(fmt::format("{}; connecting again", lost.what()));
        }
        losses = loop.stats().frames > frames_before ? 0 : losses + 1;
        connection.reset();
        platform::release_freed_memory();
    }
    throw Failure("the OpenXR runtime did not come back; start it and run Marionette again");
}

void print_stats(const host::RunStats& stats, const host::RunParts& parts) {
    const auto rate = [&](std::size_t count) {
        return stats.seconds > 0 && count > 0 ? static_cast<double>(count - 1) / stats.seconds : 0;
    };
    print_result(
        fmt::format(R"({{"frames": {}, "seconds": {}, "frames_per_second": {}, "window_frames_per_second": {}, )"
                    R"("eye_size": [{}, {}]}})"
                    "\n",
                    stats.frames, stats.seconds, rate(stats.frames),
                    rate(parts.window != nullptr ? parts.window->pictures_taken() : 0), stats.eye_size.width,
                    stats.eye_size.height));
}

void run_session(const RunOptions& options, SandboxSetup& setup, const host::FrameWatcher& watcher,
                 const RunEnding& ending) {
    std::optional<host::Trace> trace;
    std::optional<formats::TakeRecorder> recorder;
    std::optional<window::Display> display;
    if (options.trace) {
        trace.emplace(*options.trace, options.take ? platform::Backlog::wait : platform::Backlog::drop);
    }
    if (options.record) {
        recorder.emplace(*options.record);
        if (options.scene == "check") { // It goes with a bug report, so it must replay with no flags.
            recorder->open_with({"scene", options.scene});
        }
        for (const Command& command : setup.restored) {
            recorder->open_with(command);
        }
    }
    std::optional<osc::VmcSender> vmc;
    if (options.vmc) {
        vmc.emplace(*options.vmc, /*may_drop=*/!options.take);
    }
    std::optional<host::JointStream> joints;
    if (options.robot.send) {
        joints.emplace(*options.robot.send, setup.sandbox.scene());
    }
    host::Captures captures(options, /*live=*/!options.take);
    if (!options.no_render) {
        gpu::require_vulkan_driver();
    }
    if (!options.headless && !options.no_render) {
        display.emplace();
    }

    const auto address = [](auto& optional) { return optional ? &*optional : nullptr; };
    Connector connector(options, setup.take_bones, address(display));
    std::unique_ptr<host::Connection> connection = connector.connect();
    if (options.avatar && (display || !connector.simulated())) { // In a run that nobody sees, nobody wears it.
        setup.sandbox.remember_avatar({*options.avatar, setup.avatar_bones});
    }

    window::WindowLink link;
    std::optional<window::Window> window;
    if (display) {
        window.emplace(*display, connector.window_title().c_str(), window_size, link);
    }
    const host::RunParts parts{options,
                               setup.sandbox,
                               setup.scenes,
                               setup.meshes,
                               captures,
                               connector.simulated(),
                               connector.simulated() ? take_playing_on(connection->runtime) : nullptr,
                               display ? &link : nullptr,
                               connector.control(),
                               address(trace),
                               address(recorder),
                               address(vmc),
                               address(joints),
                               watcher};
    host::FrameLoop loop(parts, *connection);

    const platform::BackgroundLog log;

    // Each step is tried whatever became of the others, and all before the connection is closed, which can hang.
    std::string failure;
    const auto finish = [&](const auto& step) {
        try {
            step();
        } catch (const Failure& fault) {
            failure.append(failure.empty() ? "" : "\n").append(fault.what());
        }
    };
    finish([&] { run_sessions(loop, connection, connector, address(window)); });
    finish([&] { loop.save_unsaved(); });
    if (failure.empty() || loop.stats().frames > 0) {
        finish([&] { captures.save_screenshot(); });
        finish([&] { captures.save_video(); });
    }
    finish([&] { recorder ? recorder->finish() : void(); });
    finish([&] { vmc ? vmc->finish() : void(); });
    finish([&] { trace ? trace->finish() : void(); });
    finish([&] { ending ? ending(loop.stats(), failure) : void(); });
    if (!failure.empty()) {
        throw Failure(failure);
    }
    if (options.stats) {
        print_stats(loop.stats(), parts);
    }
}

} // namespace

void run_command(const RunOptions& options) {
    if (options.take && options.xr == XrChoice::headset) {
        throw WrongCall("--take plays on the simulator, so it cannot go with --xr headset");
    }
    if (options.device && options.xr == XrChoice::headset) {
        throw WrongCall("--device is one for the simulator to imitate, so it cannot go with --xr headset");
    }
    refuse_to_overwrite(
        given({options.take, options.file, options.skeleton, options.profile, options.avatar, options.robot.srdf}),
        options.outputs());
    run_sandbox(options, {});
}

void run_sandbox(const RunOptions& options, const host::FrameWatcher& watcher, const RunEnding& ending) {
    SandboxSetup setup(options);
    if (options.take) {
        require_take_file(*options.take);
    }
    platform::catch_interrupts();
    run_session(options, setup, watcher, ending);
    if (const int count = gpu::validation_message_count(); count > 0) {
        throw Failure(fmt::format("the validation layers gave {} messages", count));
    }
}

} // namespace marionette::cli
