// The one file that knows CLI11: it fills each command's options, and turns what a command throws into an exit code.
#include "app/cli/bench.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/reference/reference.hpp"
#include "app/cli/run.hpp"
#include "app/sandbox/rig/limbs.hpp"
#include "app/sandbox/scenes/crowd/crowd.hpp"
#include "app/sandbox/scenes/robot/settings.hpp"
#include "app/sandbox/shell/scene_list.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/readers.hpp"
#include "engine/platform/program.hpp"
#include "engine/platform/program/allocations.hpp"
#include "engine/platform/signals.hpp"
#include "engine/timing/frame_meter.hpp"
#include "ik/names.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <memory>
#include <sstream>

namespace marionette::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_wrong_call = 2;

/// A subcommand that calls `function` with its options once the whole line is parsed.
template <typename Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, const char* name, const char* summary,
                                           void (*function)(const Options&)) {
    const auto options = std::make_shared<Options>();
    return {*app.add_subcommand(name, summary)->callback([options, function] { function(*options); }), *options};
}

/// Accepts any of `names`, in any case.
CLI::IsMember one_of(std::span<const std::string_view> names) {
    return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()), CLI::ignore_case);
}

/// An option that takes one of `names`, which are in the order of the enumeration.
template <typename Enumeration>
CLI::Option* add_choice(CLI::App& command, const char* flag, Enumeration& choice,
                        std::span<const std::string_view> names, const char* help) {
    const auto choose = [&choice, names](const std::string& name) {
        choice = static_cast<Enumeration>(std::find(names.begin(), names.end(), name) - names.begin());
    };
    return command.add_option_function<std::string>(flag, choose, help)
        ->transform(one_of(names))
        ->default_str(std::string(names[static_cast<std::size_t>(choice)]));
}

/// An option whose text `parse` turns into a Result.
template <typename Value>
CLI::Option* add_parsed(CLI::App& command, const char* flag, std::optional<Value>& value,
                        Result<Value> (*parse)(std::string_view), const char* help) {
    const auto read = [&value, flag, parse](const std::string& text) {
        const Result<Value> parsed = parse(text);
        if (!parsed) {
            throw CLI::ValidationError(flag, parsed.error().message);
        }
        value = *parsed;
    };
    return command.add_option_function<std::string>(flag, read, help);
}

CLI::Option* add_eye_size(CLI::App& command, std::optional<Extent>& size, const char* help) {
    return add_parsed(command, "--eye-size", size, protocol::parse_eye_size, help)->type_name("WxH");
}

CLI::Option*
add_trackers(CLI::App& command, std::optional<protocol::TrackerRoles>& roles,
             const char* help = "Those to play: all, none, or roles (default: all of a take's, none of a clip's)") {
    return add_parsed(command, "--trackers", roles, protocol::parse_tracker_roles, help)->type_name("ROLE,...");
}

CLI::Option* add_bones(CLI::App& command, std::vector<std::string>& bones) {
    return command.add_option("--bone", bones, "The joint for a humanoid's bone, such as leftHand; may be repeated")
        ->type_name("BONE=JOINT")
        ->allow_extra_args(false);
}

CLI::Option* add_source_bones(CLI::App& command, std::vector<std::string>& bones) {
    return command.add_option("--source-bone", bones, "As --bone, for the clip alone")
        ->type_name("BONE=JOINT")
        ->allow_extra_args(false);
}

CLI::Option* add_device(CLI::App& command, std::optional<std::string>& device) {
    return command.add_option("--device", device, "The headset and controllers for the simulator to imitate")
        ->transform(one_of(protocol::device_names));
}

/// CLI::Range lets NaN through.
CLI::Validator within(const Range& range) {
    const auto check = [range](const std::string& text) {
        const Result<double> number = formats::parse_number(text);
        return !number                   ? number.error().message
               : range.contains(*number) ? std::string()
                                         : fmt::format("{} is not from {} to {}", text, range.min, range.max);
    };
    return {check, ""};
}

void add_robot_options(CLI::App& command, RobotFlags& flags) {
    command
        .add_option("--set", flags.settings,
                    "A robot's joint value at the start, in radians or metres; may be repeated")
        ->type_name("JOINT=V")
        ->allow_extra_args(false);
    command.add_option("--max-acceleration", flags.max_acceleration, "Of a robot's joints, in rad/s² or m/s²")
        ->type_name("A")
        ->check(within({0.01, 10'000}))
        ->capture_default_str();
    CLI::Option* table =
        command
            .add_option("--table", flags.table, "The height that a robot stays above (default: 0 for one fixed arm)")
            ->type_name("Z")
            ->check(within({-100, 100}));
    command.add_flag("--no-table", flags.no_table, "Let a robot reach below its base")->excludes(table);
    command.add_option("--srdf", flags.srdf, "Pairs of a robot's links that need no collision check")
        ->type_name("FILE");
    add_parsed(command, "--send", flags.send, osc::parse_destination, "Send a robot's joint values, as JSON over UDP")
        ->type_name("HOST:PORT");
    command.add_option("--motion-scale", flags.motion_scale, "How far a robot's tool moves for a metre of the hand")
        ->type_name("S")
        ->check(within(sandbox::robot::motion_scales))
        ->capture_default_str();
    command.add_flag("--behind", flags.behind, "Stand behind a robot, so that its right arm is on your right");
}

void add_duel_options(CLI::App& command, RunOptions& options) {
    add_choice(command, "--difficulty", options.difficulty, game::difficulty_names, "Of the duel");
    add_choice(command, "--opponent", options.opponent, game::rung_names, "Of the duel")
        ->each([&options](const std::string&) { options.opponent_given = true; })
        ->default_str("the next on the ladder");
    CLI::Option* practice =
        command.add_flag("--practice", options.practice, "The duel's opponent stands still and only defends");
    command.add_flag("--drill", options.drill, "In the duel, only block, ever faster")->excludes(practice);
    command.add_flag("--buckler", options.buckler, "In the duel, hold a buckler in the other hand");
    command.add_flag("--overlay", options.overlay, "Show what the duel's opponent predicts, and the guard it chose");
    add_choice(command, "--hand", options.hand, side_names, "The one that holds the sword");
    command
        .add_option("--seed", options.seed, "Seeds the duel's random choices (default: 0 with a take or a recording)")
        ->type_name("N");
}

struct DoctorOptions {
    bool headset = false;
    std::optional<std::string> output;
    RunOptions run;
};

void add_doctor(CLI::App& app) {
    auto [command, options] = add_command<DoctorOptions>(
        app, "doctor", "Check the GPU, display, runtime and headset",
        [](const DoctorOptions& given) { given.headset ? check_headset(given.run, given.output) : doctor_command(); });
    CLI::Option* headset =
        command.add_flag("--headset", options.headset, "Guide a one-minute check in VR, and write a report");
    command.add_option("-o,--output", options.output, "The folder for the report (default: headset-check)")
        ->type_name("FOLDER")
        ->needs(headset);
    command.add_option("--take", options.run.take, "Try the check on the simulator, with this take")
        ->type_name("F.jsonl")
        ->needs(headset);
    add_bones(command, options.run.bones)->needs("--take");
    add_device(command, options.run.device)->needs(headset);
    command.add_flag("--headless", options.run.headless, "No window")->needs(headset);
    command.add_flag("--no-render", options.run.no_render, "No window, and no images either")->needs(headset);
    add_eye_size(command, options.run.eye_size, "Pixels for each eye (default: the runtime's choice)")->needs(headset);
}

void add_run(CLI::App& app) {
    auto [command, options] = add_command(app, "run", "The sandbox; the default command", run_command);
    CLI::Option* file =
        command.add_option("FILE", options.file, "A skeleton, robot, mesh or motion, in any format that info reads");
    command.add_option("SKELETON", options.skeleton, "Bind FILE's meshes to this, in the skinning scene");
    command.add_option("--clip", options.clip, "What to play (default: the first)")
        ->type_name("NAME|INDEX")
        ->needs(file);
    command.add_option("--profile", options.profile, "Your measures (default: your last calibration)")
        ->type_name("F.json");
    CLI::Option* avatar = command.add_option("--avatar", options.avatar, "A humanoid to wear")->type_name("FILE");
    command.add_flag("--no-avatar", options.no_avatar, "Start without the one that you wore last")->excludes(avatar);
    add_bones(command, options.bones);
    command.add_option("--scene", options.scene, "What to start with")
        ->transform(one_of(sandbox::scene_names(/*file_is_open=*/false)))
        ->capture_default_str();
    command
        .add_option("--effector", options.effectors, "A robot's link to steer; may be repeated (default: its tools)")
        ->type_name("LINK")
        ->allow_extra_args(false)
        ->needs(file);
    add_choice(command, "--solver", options.solver, ik::solver_names,
               "auto is analytic for two bones, and else jacobian");
    command.add_option("--joints", options.joints, "Of the chain (default: 4 in arms, 8 in chain, 5 in compare)")
        ->check(CLI::Range(sandbox::fewest_joints, sandbox::most_joints))
        ->excludes(file);
    command.add_option("--crowd", options.crowd, "How many stand in the crowd scene (default: 100)")
        ->check(CLI::Range(1, sandbox::crowd::largest_size));
    command.add_flag("--no-easing", options.no_easing,
                     "A chain or a robot follows at once, with no limit on its speed");
    add_robot_options(command, options.robot);
    add_duel_options(command, options);
    add_choice(command, "--xr", options.xr, xr_choice_names, "auto falls back to the simulator");
    command.add_option("--take", options.take, "Play this take, or .bvh or .vrma clip, on the simulator, then end")
        ->type_name("F.jsonl");
    add_trackers(command, options.trackers)->needs("--take");
    add_source_bones(command, options.source_bones)->needs("--take");
    command.add_option("--record", options.record, "Write a take that replays this run")->type_name("F.jsonl");
    add_device(command, options.device);
    command.add_option("--frames", options.frames, "End after this many")
        ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
    command.add_flag("--headless", options.headless, "No window");
    CLI::Option* no_render = command.add_flag("--no-render", options.no_render, "No window, and no images either");
    add_eye_size(command, options.eye_size,
                 "Pixels for each eye (default: the runtime's choice, less on a software renderer)");
    add_choice(command, "--view", options.view, mirror_mode_names, "What the window shows first");
    command.add_flag("--timings", options.timings, "Open with the plot of what each frame costs");
    command.add_option("--screenshot", options.screenshot, "Save both eyes of the last frame, side by side")
        ->type_name("F.png")
        ->excludes(no_render);
    command.add_option("--video", options.video, "Save both eyes as a film; needs ffmpeg")
        ->type_name("F.mp4|F.gif")
        ->excludes(no_render);
    add_choice(command, "--camera", options.camera, host::camera_angle_names,
               "Take those two through the eyes, or from a camera that follows the figure");
    add_parsed(command, "--camera-size", options.camera_size, protocol::parse_eye_size,
               "Pixels of that camera's picture (default: 1280x720)")
        ->type_name("WxH");
    command.add_option("--trace", options.trace, "Write a line for each frame; - is standard output")
        ->type_name("F.jsonl");
    add_parsed(command, "--vmc", options.vmc, osc::parse_destination, "Send the worn figure by the VMC protocol")
        ->type_name("HOST:PORT");
    command.add_flag("--stats", options.stats, "Print the frame rate at the end, as JSON");
}

void add_bench(CLI::App& app) {
    constexpr int most_frames = 100'000;
    auto [command, options] = add_command(app, "bench", "Measure what a frame costs, stage by stage", bench_command);
    command.add_option("--scene", options.scenes, "What to measure; may be repeated (default: all)")
        ->transform(one_of(bench_scene_names));
    command.add_option("--file", options.file, "What the file scene plays (default: an example)")->type_name("FILE");
    command.add_option("--avatar", options.avatar, "A humanoid to wear, and to make the crowd of")->type_name("FILE");
    add_bones(command, options.bones)->needs("--avatar");
    command.add_option("--crowd", options.crowd, "Its size (default: 100, and then 1000)")
        ->check(CLI::Range(1, sandbox::crowd::largest_size));
    command.add_option("--frames", options.frames, "In each scene (default: 1800, and fewer in software)")
        ->check(CLI::Range(1, most_frames));
    add_eye_size(command, options.eye_size, "Pixels for each eye (default: 2064x2208, or 258x276 in software)");
    command.add_flag("--changes", options.changes, "Measure changes of scene and the opening of --file instead");
    command.add_flag("--json", options.json, "Print the figures for a program to read");
}

void add_simulate(CLI::App& app) {
    auto [command, options] = add_command(app, "simulate", "Run any OpenXR program on the simulator", simulate_command);
    command.add_option("PROGRAM", options.program, "After --, the program and its arguments")->required();
    command
        .add_option("--take", options.simulator.take,
                    "Play this take, or .bvh or .vrma clip, then ask the program to exit")
        ->type_name("F.jsonl");
    add_trackers(command, options.simulator.trackers)->needs("--take");
    add_bones(command, options.simulator.bones)->needs("--take");
    command.add_flag("--headless", options.headless, "No window");
    add_device(command, options.simulator.device);
    add_eye_size(command, options.simulator.eye_size, "Pixels for each eye (default: the device's, or the window's)");
    command.add_option("--screenshot", options.screenshot, "Save both eyes of the last frame, side by side")
        ->type_name("F.png");
    command
        .add_option("--log", options.simulator.log,
                    "Write a line for each haptic pulse, session state and refused call")
        ->type_name("F.jsonl");
    command.add_option("--video", options.video, "Save both eyes as a film; needs ffmpeg")->type_name("F.mp4|F.gif");
    command.add_option("--record", options.simulator.record, "Save what the simulated user does, as a take")
        ->type_name("F.jsonl")
        ->excludes("--take");
    command
        .add_flag("--drive", options.drive, "Run frames on requests from standard input, and answer on standard output")
        ->excludes("--take");
}

/// The arguments last to first, as CLI11 takes them, with `run` supplied where no command is named.
std::vector<std::string> with_default_command(const CLI::App& app, std::vector<std::string> arguments) {
    const std::string first = arguments.empty() ? "" : arguments.front();
    const auto named = [&](const CLI::App* command) { return command->get_name() == first; };
    if (app.get_subcommands(named).empty() && first != "-h" && first != "--help" && first != "--version") {
        arguments.insert(arguments.begin(), "run");
    }
    return {arguments.rbegin(), arguments.rend()};
}

void add_model_file(CLI::App& command, ModelFile& file) {
    command.add_option("FILE", file.path, "A " + formats::model_extensions_text() + " file")->required();
    command.add_option("--skel", file.skel, "The skeleton of a .skin or .anim file (default: the one beside it)")
        ->type_name("F.skel");
    command.add_option("--skin", file.skin, "The skin of a .skel or .anim file (default: the one beside it)")
        ->type_name("F.skin");
}

void add_convert(CLI::App& app) {
    auto [command, options] = add_command(app, "convert", "Write a file in another format", convert_command);
    add_model_file(command, options.file);
    command
        .add_option("OUT", options.output,
                    "A .skel, .xml, .bvh, .gltf, .glb, .obj or .marionette file, or a .jsonl take")
        ->required();
    command.add_option("--clip", options.clip, "The one clip to write (default: all, or the first in BVH)")
        ->type_name("NAME|INDEX");
    add_trackers(command, options.trackers, "Those to give a take: all, none, or roles (default: none)");
    add_bones(command, options.bones);
}

void add_edit(CLI::App& app) {
    auto [command, file] = add_command(app, "edit", "Pose, rig and animate on the desktop", edit_command);
    command.add_option("FILE", file, "A document, skeleton, mesh or motion (default: choose an example)");
}

void add_render(CLI::App& app) {
    auto [command, options] =
        add_command(app, "render", "Draw a clip as a film, or a sheet of its keys", render_command);
    add_model_file(command, options.file);
    command.add_option("-o,--output", options.output, "An .mp4 or .gif film, which needs ffmpeg, or a .png sheet")
        ->type_name("OUT")
        ->required();
    command.add_option("--clip", options.clip, "What to play (default: the first)")->type_name("NAME|INDEX");
    command
        .add_option("--size", options.size,
                    "Of each picture (default: 1280x720, 640x480 in a .gif, 480x400 on a sheet)")
        ->type_name("WxH");
    command.add_option("--fps", options.rate, "Frames a second (default: the clip's, and 25 in a .gif)")
        ->check(CLI::Range(1, 240));
    add_choice(command, "--view", options.view, film_view_names, "auto is 2d for a planar skeleton");
    command.add_option("--turn", options.turn, "Degrees round from the front, in 3d")->check(CLI::Range(-360, 360));
    command.add_flag("--skeleton", options.skeleton, "Draw it over the meshes too");
}

void add_info(CLI::App& app) {
    auto [command, file] = add_command(app, "info", "Show a file's joint tree, limits, meshes and clips", info_command);
    add_model_file(command, file);
}

void add_pose(CLI::App& app) {
    auto [command, options] = add_command(app, "pose", "Print where every joint is, as JSON", pose_command);
    add_model_file(command, options.file);
    command.add_option("--set", options.settings, "A joint's values, in radians; may be repeated")
        ->type_name("JOINT=V[,V,V]")
        ->allow_extra_args(false);
    command.add_option("--time", options.time, "Seconds into the clip (default: the rest pose)")->type_name("S");
    command.add_option("--clip", options.clip, "What to play (default: the first)")->type_name("NAME|INDEX");
    CLI::Option* skinned =
        command.add_option("--skinned", options.skinned, "Also write the posed meshes")->type_name("OUT.obj");
    add_choice(command, "--skinning", options.skinning, ik::skinning_names, "How they bend")->needs(skinned);
}

void add_body(CLI::App& app) {
    auto [command, options] =
        add_command(app, "body", "A body from a head, hands and trackers: a line out for each in", body_command);
    command.add_option("TAKE", options.take, "A .jsonl take, or a .bvh or .vrma clip; - is standard input")->required();
    command.add_option("--profile", options.profile, "The person's measures (default: guessed from eye height)")
        ->type_name("P.json");
    add_trackers(command, options.trackers);
    add_bones(command, options.bones);
}

void add_retarget(CLI::App& app) {
    auto [command, options] =
        add_command(app, "retarget", "Put a take, or a humanoid's clip, on an avatar", retarget_command);
    command.add_option("SOURCE", options.source, "A .jsonl take, or any file with a humanoid's clip")->required();
    command.add_option("AVATAR", options.avatar, "A humanoid, which keeps its size and its bones' lengths")->required();
    command.add_option("-o,--output", options.output, "A .glb, .gltf, .bvh or .marionette file")
        ->type_name("OUT")
        ->required();
    command.add_option("--clip", options.clip, "The source's clip (default: the first)")->type_name("NAME|INDEX");
    command.add_option("--profile", options.profile, "The performer's measures (default: the source's, or a guess)")
        ->type_name("P.json");
    add_bones(command, options.bones);
    add_source_bones(command, options.source_bones);
    add_trackers(command, options.trackers, "Those to follow: all, none, or roles (default: all)");
    command.add_option("--fps", options.rate, "Frames a second (default: the source's, or 60)")
        ->check(CLI::Range(1.0, 240.0));
}

void add_rig(CLI::App& app) {
    auto [command, options] = add_command(app, "rig", "Bind a mesh to a skeleton", rig_command);
    command.add_option("MESH", options.mesh, "Any file with meshes")->required();
    command.add_option("SKELETON", options.skeleton, "Any file with joints, which rest inside the mesh")->required();
    command.add_option("-o,--output", options.output, "Where to write both")->type_name("OUT.glb")->required();
    add_choice(command, "--weights", options.weights, ik::weighting_names,
               "Nearest bone, 1/d^4, or heat over the surface");
}

void add_solve(CLI::App& app) {
    auto [command, options] = add_command(app, "solve", "Inverse kinematics: a line out for each in", solve_command);
    add_model_file(command, options.file);
    command
        .add_option("--targets", options.targets,
                    R"(Lines such as {"hand": {"position": [0.3, 0.2, 0.1]}}; - is standard input)")
        ->type_name("T.jsonl")
        ->required();
    add_choice(command, "--solver", options.solver, ik::solver_names,
               "auto is analytic for two bones, and else jacobian");
    add_choice(command, "--start", options.start, start_pose_names, "previous follows a moving target smoothly");
    command.add_option("--tolerance", options.tolerance,
                       "In the file's units, and radians (default: 1e-5 of the chain's length, and 1e-5)");
    command
        .add_option("--max-iterations", options.max_iterations,
                    "For each line, restarts included (default: as many as are worth trying)")
        ->type_name("N");
    command.add_option("--base", options.base, "The highest joint that may move (default: the root)")
        ->type_name("JOINT");
    command.add_option("--lock", options.locked, "A joint that stays as it starts; may be repeated")
        ->type_name("JOINT")
        ->allow_extra_args(false);
}

Argument describe(const CLI::Option& option) {
    Argument argument{.help = option.get_description(), .required = option.get_required()};
    for (const std::string& name : option.get_snames()) {
        argument.flags.push_back("-" + name);
    }
    for (const std::string& name : option.get_lnames()) {
        argument.flags.push_back("--" + name);
    }
    // CLI11 gives a choice's type as TEXT:{one,two}, and a checked number's as INT:RULE.
    const std::string type = option.get_type_name();
    if (const std::size_t brace = type.find('{'); brace != std::string::npos) {
        argument.choices = CLI::detail::split(type.substr(brace + 1, type.find('}') - brace - 1), ',');
    }
    if (option.get_items_expected_max() > 0) {
        argument.value = argument.flags.empty() ? option.get_name() : type.substr(0, type.find(':'));
    }
    if (!argument.flags.empty() && !option.get_default_str().empty()) {
        argument.help += " (default: " + option.get_default_str() + ")";
    }
    return argument;
}

/// The man page and the completions are made from the parser itself, so that they cannot fall behind it.
void add_reference(CLI::App& app) {
    const auto kind = std::make_shared<ReferenceKind>();
    CLI::App& reference = *app.add_subcommand("reference", "Print the man page, or a shell's completion");
    add_choice(reference, "KIND", *kind, reference_names, "Which to print")->required();
    reference.callback([&app, kind] {
        Commands commands;
        for (const CLI::App* command : std::as_const(app).get_subcommands({})) {
            commands.push_back({command->get_name(), command->get_description()});
            for (const CLI::Option* option : command->get_options()) {
                if (option != command->get_help_ptr()) {
                    commands.back().arguments.push_back(describe(*option));
                }
            }
        }
        constexpr std::array writers{man_page, bash_completion, zsh_completion, fish_completion};
        print_result(writers[static_cast<std::size_t>(*kind)](commands));
    });
}

/// Prints the help or the version that was asked for, or else what is wrong with the call. Gives the exit code.
int explain(const CLI::App& app, const CLI::Error& error) {
    std::ostringstream help;
    std::ostringstream complaint;
    if (app.exit(error, help, complaint) == 0) {
        print_result(help.str());
        return 0;
    }
    const std::string text = complaint.str();
    platform::report_failure(text.substr(0, text.find_last_not_of('\n') + 1));
    return exit_wrong_call;
}

int dispatch(std::vector<std::string> arguments) {
    CLI::App app("Marionette, a VR inverse-kinematics sandbox.", "marionette");
    app.set_version_flag("--version", MARIONETTE_VERSION);
    app.require_subcommand(1);
    app.allow_windows_style_options(false); // There, it would take a path such as /models/a.glb for a flag.
    add_run(app);
    add_edit(app);
    add_simulate(app);
    add_info(app);
    add_pose(app);
    add_solve(app);
    add_body(app);
    add_retarget(app);
    add_rig(app);
    add_convert(app);
    add_render(app);
    add_bench(app);
    add_doctor(app);
    add_reference(app);
    try {
        app.parse(with_default_command(app, std::move(arguments)));
    } catch (const CLI::ExtrasError& error) {
        // An unknown flag's value is taken for an operand, so CLI11 blames the real operands, after `--`, in its place.
        std::vector<std::string> unknown = app.get_subcommands().front()->remaining();
        std::erase(unknown, "--");
        return explain(app, unknown.empty() ? error : CLI::ExtrasError(unknown));
    } catch (const CLI::ParseError& error) {
        return explain(app, error);
    }
    return 0;
}

} // namespace
} // namespace marionette::cli

void marionette::platform::note_allocation() noexcept {
    timing::FrameMeter::count_allocation();
}

int main(int argc, char** argv) try {
    std::vector<std::string> arguments = marionette::platform::start_program(argc, argv);
    marionette::platform::clean_up_on_signals();
    return marionette::cli::dispatch(std::move(arguments));
} catch (const marionette::cli::ProgramStatus& status) {
    return status.code;
} catch (const marionette::cli::WrongCall& error) {
    marionette::platform::report_failure(error.what());
    return marionette::cli::exit_wrong_call;
} catch (const std::exception& error) { // A Failure, or what a library threw.
    marionette::platform::report_failure(error.what());
    return marionette::cli::exit_failure;
}
