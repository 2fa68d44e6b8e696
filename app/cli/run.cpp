#include "app/cli/run.hpp"

#include "app/cli/wrong_call.hpp"
#include "app/host/frame_loop.hpp"
#include "engine/core/log.hpp"
#include "engine/core/platform.hpp"
#include "engine/core/validation.hpp"
#include "engine/formats/model.hpp"
#include "engine/formats/take.hpp"
#include "engine/window/window.hpp"

#include <fmt/format.h>

#include <future>
#include <thread>

namespace marionette {
namespace {

constexpr Extent window_size{1280, 720};
constexpr Extent desk_eye_size{1920, 1080}; // The window's shape, so that it shows all that an eye sees.

void open_file(const std::string& path, const RunOptions& options, SandboxOptions& setup) {
    Model model = load_model(path, {.shapes = true}).or_throw();
    std::for_each(model.warnings.begin(), model.warnings.end(), log_warning);
    const bool robot = !model.links.empty();
    if (options.scene != SceneKind::arms && options.scene != (robot ? SceneKind::robot : SceneKind::chain)) {
        throw WrongCall(fmt::format("{} opens in the {} scene; leave --scene out", path, robot ? "robot" : "chain"));
    }
    if (!robot && !options.effectors.empty()) {
        throw WrongCall("--effector is for a robot; a skeleton gets a target on every limb");
    }
    for (const std::string& name : options.effectors) {
        const Result<int> joint = find_joint(model, name);
        if (!joint) {
            throw Failure(fmt::format("{}: {}", path, joint.error().message));
        }
        setup.effectors.push_back(*joint);
    }
    setup.file = std::move(model);
    setup.scene = SceneKind::file;
}

SandboxOptions sandbox_options(const RunOptions& options) {
    SandboxOptions setup{.scene = options.scene,
                         .solver = options.solver,
                         .joints = options.joints,
                         .easing = !options.no_easing,
                         .clock = [since_start = Stopwatch()] { return since_start.seconds(); }};
    if (options.file) {
        open_file(*options.file, options, setup);
    }
    return setup;
}

void refuse_to_overwrite_inputs(const RunOptions& options) {
    for (const auto& output : {options.trace, options.screenshot}) {
        for (const auto& input : {options.take, options.file}) {
            std::error_code missing;
            if (output && input && std::filesystem::equivalent(*output, *input, missing)) {
                throw WrongCall(*output + " is read by this run, and would be overwritten; write to another file");
            }
        }
    }
}

void check_take(const std::filesystem::path& path) {
    std::error_code missing;
    if (path == "-" || std::filesystem::is_other(path, missing)) {
        throw Failure(path.string() + ": a take must be a file, not a pipe");
    }
    read_take(path).or_throw();
}

/// Nothing if the simulator is to be used.
std::optional<xr::Runtime> connect_to_headset(const RunOptions& options) {
    if (options.take || options.xr == XrChoice::simulator) {
        return std::nullopt;
    }
    Result<xr::Runtime> runtime = xr::Runtime::connect(!options.no_render);
    if (runtime) {
        return std::move(*runtime);
    }
    if (options.xr == XrChoice::headset) {
        throw Failure(fmt::format("no headset: {}; {}", runtime.error().message, xr::headset_advice));
    }
    log_line(fmt::format("Using the simulator, because {}.", runtime.error().message));
    return std::nullopt;
}

/// Desktops want the main thread, so the frames get another.
RunStats run_beside_window(RunParts parts, const Display& display) {
    Window window(display, "Marionette", window_size, *parts.window);
    std::packaged_task task([&](const std::stop_token& stop) { return FrameLoop(parts).run(stop); });
    std::future<RunStats> stats = task.get_future();
    const std::jthread frames(std::move(task));
    window.run(parts.graphics->instance,
               [&] { return stats.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    return stats.get();
}

void print_stats(const RunStats& stats, const RunParts& parts) {
    const auto rate = [&](std::size_t count) {
        return stats.seconds > 0 && count > 0 ? static_cast<double>(count - 1) / stats.seconds : 0;
    };
    fmt::print(R"({{"frames": {}, "seconds": {}, "frames_per_second": {}, "window_frames_per_second": {}, )"
               R"("eye_size": [{}, {}]}})"
               "\n",
               stats.frames, stats.seconds, rate(stats.frames),
               rate(parts.window != nullptr ? parts.window->pictures_taken() : 0), stats.eye_size.width,
               stats.eye_size.height);
}

void run_session(const RunOptions& options, Sandbox& sandbox, const MeshLibrary& meshes) {
    std::optional<Trace> trace;
    std::optional<OutputFile> screenshot;
    std::optional<Display> display;
    std::optional<ControlSender> control;
    if (options.trace) {
        trace.emplace(*options.trace);
    }
    if (options.screenshot) {
        screenshot.emplace(*options.screenshot);
    }
    if (!options.no_render) {
        require_vulkan_driver();
    }
    if (!options.headless && !options.no_render) {
        display.emplace();
    }

    std::optional<xr::Runtime> runtime = connect_to_headset(options);
    const bool simulated = !runtime;
    if (simulated) {
        xr::SimulatorSetup setup{options.take, options.eye_size};
        if (display) {
            setup.eye_size = options.eye_size.value_or(desk_eye_size);
        }
        if (display && !options.take) {
            setup.control = control.emplace().address();
        }
        runtime = xr::Runtime::connect_to_simulator(setup, !options.no_render);
    }
    std::optional<xr::Graphics> graphics;
    if (runtime->uses_graphics()) {
        graphics.emplace(*runtime, display ? display->vulkan_extensions() : std::span<const char* const>());
    }

    WindowLink link;
    const auto address = [](auto& optional) { return optional ? &*optional : nullptr; };
    const RunParts parts{options,
                         sandbox,
                         meshes,
                         *runtime,
                         simulated,
                         address(graphics),
                         display ? &link : nullptr,
                         address(control),
                         address(trace),
                         address(screenshot)};
    const RunStats stats = display ? run_beside_window(parts, *display) : FrameLoop(parts).run({});
    if (options.stats) {
        print_stats(stats, parts);
    }
}

} // namespace

void run_command(const RunOptions& options) {
    if (options.take && options.xr == XrChoice::headset) {
        throw WrongCall("--take plays on the simulator, so it cannot go with --xr headset");
    }
    refuse_to_overwrite_inputs(options);
    SandboxOptions setup = sandbox_options(options);

    if (options.take) {
        check_take(*options.take);
    }
    MeshLibrary meshes;
    Sandbox sandbox(std::move(setup), meshes, installation_root() / "share/marionette/assets");
    catch_interrupts();
    run_session(options, sandbox, meshes);
    if (const int count = validation_message_count(); count > 0) {
        throw Failure(fmt::format("the validation layers gave {} messages", count));
    }
}

} // namespace marionette
