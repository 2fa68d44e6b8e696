#include "app/cli/bench.hpp"

#include "app/cli/bench_report.hpp"
#include "app/cli/bench_take.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/run.hpp"
#include "app/cli/sandbox_setup.hpp"
#include "app/sandbox/rig/limbs.hpp"
#include "app/sandbox/scenes/crowd/crowd.hpp"
#include "engine/gpu/instance.hpp"
#include "engine/platform/child_process.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"
#include "engine/platform/signals.hpp"
#include "engine/platform/stopwatch.hpp"
#include "engine/render/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace marionette::cli {
namespace {

constexpr Extent software_eye_size{258, 276};
constexpr int usual_frames = 1800;
constexpr int software_frames = 900;
constexpr int frames_after_a_change = 10;
constexpr int warm_up_frames = 10; // Buffers grow to their final sizes, and the panel opens.

/// A take for the simulator, which opens it by name.
class ScratchTake {
public:
    explicit ScratchTake(std::string_view text)
        : file_(std::filesystem::temp_directory_path() /
                fmt::format("marionette-bench-{:08x}.jsonl", std::random_device()())) {
        file_.write(text);
    }

    /// The file is never published, so it is deleted with this object.
    [[nodiscard]] std::string path() const { return file_.written_path().string(); }

private:
    platform::OutputFile file_;
};

struct Trial {
    std::string name;
    RunOptions run;
    int frames = 0;
};

BenchMachine find_machine(const BenchOptions& options) {
    const gpu::GpuInstance instance;
    const gpu::Gpu gpu(instance.devices().front());
    return {gpu.name(), gpu.is_software(),
            options.eye_size.value_or(gpu.is_software() ? software_eye_size : headset_eye_size),
            static_cast<int>(render::quality_for(gpu).samples)};
}

std::string file_to_play(const BenchOptions& options) {
    return options.file.value_or((platform::assets_folder() / "examples/character_3d.marionette").string());
}

std::vector<Trial> choose_trials(const BenchOptions& options, const BenchMachine& machine) {
    std::vector<Trial> trials;
    for (const std::string_view name : bench_scene_names) {
        const bool named = std::find(options.scenes.begin(), options.scenes.end(), name) != options.scenes.end();
        if (name == "avatar" && named && !options.avatar) {
            throw WrongCall("--scene avatar needs --avatar FILE");
        }
        if (!named && (!options.scenes.empty() || (name == "avatar" && !options.avatar))) {
            continue;
        }
        Trial trial{std::string(name), {}, options.frames.value_or(machine.software ? software_frames : usual_frames)};
        RunOptions& run = trial.run;
        run.headless = true;
        run.eye_size = machine.eye_size;
        run.scene = name == "file" || name == "avatar" ? run.scene : name;
        // A scene with charts of its own shows those.
        run.timings = name == "arms" || name == "chain" || name == "duel" || name == "avatar" || name == "crowd";
        run.joints = name == "chain" ? std::optional(sandbox::most_joints) : std::nullopt;
        run.avatar = name == "avatar" || name == "crowd" ? options.avatar : std::nullopt;
        run.bones = run.avatar ? options.bones : run.bones;
        if (name == "file") {
            run.file = file_to_play(options);
        }
        if (name != "crowd") {
            trials.push_back(trial);
            continue;
        }
        for (const int count : options.crowd ? std::vector{*options.crowd}
                                             : std::vector{sandbox::crowd::usual_size, sandbox::crowd::largest_size}) {
            run.crowd = count;
            // A software renderer takes seconds over a frame of a large crowd.
            const int bearable =
                machine.software ? std::clamp(10 * software_frames / count, 20, software_frames) : trial.frames;
            trials.push_back({fmt::format("crowd {}", count), run, options.frames.value_or(bearable)});
        }
    }
    return trials;
}

BenchResult play(Trial trial) {
    RunOptions& run = trial.run;
    run.take = ""; // With a take, the user's own profile and scores are left alone.
    const ScratchTake take(
        generate_take(SandboxSetup(run).sandbox, warm_up_frames + trial.frames, trial.name == "arms"));
    run.take = take.path();

    BenchResult result{trial.name, run.crowd};
    int seen = 0;
    run_sandbox(run, [&](const timing::FrameCost& cost, const sandbox::Sandbox& sandbox) {
        if (seen++ < warm_up_frames) {
            result.warm_up_allocations += cost.allocations;
            return;
        }
        result.frames.push_back(cost);
        const std::span<const sandbox::Target> targets = sandbox.targets();
        const auto held = [](const sandbox::Target& target) { return target.held_by.has_value(); };
        result.frames_holding += std::any_of(targets.begin(), targets.end(), held) ? 1 : 0;
        result.sounds += sandbox.feedback().sounds.size();
        result.widest_miss = std::max(result.widest_miss, sandbox.error());
    });
    if (platform::interrupted() || result.frames.empty()) {
        throw Failure("the benchmark was stopped");
    }
    return result;
}

/// Goes from the first scene to each of the others, opens the file, and comes back.
std::vector<BenchResult> play_changes(const BenchOptions& options, const BenchMachine& machine) {
    if (!options.scenes.empty()) {
        throw WrongCall("--changes visits every scene, so it cannot go with --scene");
    }
    const std::string file = file_to_play(options);
    load_model(file).or_throw(); // The command `open` would only show the error, and go on.
    const std::array<Command, 9> commands{{{"scene", "chain"},
                                           {"scene", "compare"},
                                           {"scene", "robot"},
                                           {"scene", "skinning"},
                                           {"scene", "duel"},
                                           {"scene", "crowd"},
                                           {"scene", "puppet"},
                                           {"open", file},
                                           {"scene", "arms"}}};
    std::vector<BenchResult> changes;
    changes.reserve(commands.size());
    for (const Command& command : commands) {
        changes.push_back({command.name == "open" ? "file" : std::get<std::string>(command.value)});
    }
    const int frames_each = options.frames.value_or(frames_after_a_change);
    const ScratchTake take(generate_command_take(commands, frames_each));
    RunOptions run;
    run.headless = true;
    run.eye_size = machine.eye_size;
    run.crowd = options.crowd;
    run.avatar = options.avatar;
    run.bones = options.bones;
    run.take = take.path();
    std::size_t seen = 0;
    run_sandbox(run, [&](const timing::FrameCost& cost, const sandbox::Sandbox& /*sandbox*/) {
        if (const std::size_t turn = seen++ / frames_each; turn > 0) {
            changes[std::min(turn, changes.size()) - 1].frames.push_back(cost);
        }
    });
    if (platform::interrupted() || changes.back().frames.empty()) {
        throw Failure("the benchmark was stopped");
    }
    return changes;
}

/// Sets an environment variable for as long as it lives.
class ChangedVariable {
public:
    ChangedVariable(const char* name, const std::string& value)
        : name_(name), before_(platform::environment_variable(name)) {
        platform::set_environment_variable(name_, value);
    }
    ~ChangedVariable() { platform::set_environment_variable(name_, before_); }
    ChangedVariable(const ChangedVariable&) = delete;
    ChangedVariable& operator=(const ChangedVariable&) = delete;

private:
    const char* name_;
    std::optional<std::string> before_;
};

/// Times a whole process that draws one frame, so start-up and exit count too.
double time_launch(const BenchMachine& machine, bool cold) {
    const ChangedVariable mesa("MESA_SHADER_CACHE_DISABLE", cold ? "true" : "false");
    const ChangedVariable nvidia("__GL_SHADER_DISK_CACHE", cold ? "0" : "1");
    const std::vector<std::string> command{
        platform::program_path().string(), "--headless", "--xr=simulator", "--frames=1",
        fmt::format("--eye-size={}x{}", machine.eye_size.width, machine.eye_size.height)};
    const platform::Stopwatch since_launch;
    if (platform::ChildProcess::start(command, {}).or_throw()->wait() != 0) {
        throw Failure("the launch that was to be timed failed");
    }
    return since_launch.seconds();
}

} // namespace

void bench_command(const BenchOptions& options) {
    BenchReport report{find_machine(options)};
    if (options.changes) {
        const std::vector<BenchResult> changes = play_changes(options, report.machine);
        print_result(options.json ? changes_json(changes) : changes_table(changes));
        return;
    }
    const std::vector<Trial> trials = choose_trials(options, report.machine);
    // Do this before a trial puts its take in the environment. The first launch only fills the shader cache.
    time_launch(report.machine, false);
    report.first_frame = time_launch(report.machine, false);
    report.first_frame_cold = time_launch(report.machine, true);
    for (const Trial& trial : trials) {
        if (platform::errors_go_to_terminal()) {
            platform::log_line(fmt::format("Playing {} frames of {}", trial.frames, trial.name));
        }
        report.results.push_back(play(trial));
    }
    print_result(options.json ? report_json(report) : report_tables(report));
}

} // namespace marionette::cli
