// The options and the function of each command but `run` and `bench`. Each is defined in a file of its name.
#pragma once

#include "app/cli/model_file.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/simulator/protocol/simulator_setup.hpp"

#include <marionette/skin.hpp>
#include <marionette/solver.hpp>

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace marionette::cli {

/// A usage error, such as a malformed argument. It ends the command with exit code 2.
class WrongCall : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Writes to standard output at once, for a program that waits on each answer. Throws a Failure if it cannot.
inline void print_result(std::string_view text) {
    platform::OutputFile("-").write(text);
}

struct BodyOptions {
    std::string take;
    std::string profile; ///< Empty for none.
    std::optional<protocol::TrackerRoles> trackers;
    std::vector<std::string> bones;
};

/// Prints the body's joints for each line of a take.
void body_command(const BodyOptions& options);

struct ConvertOptions {
    ModelFile file;
    std::string output;
    std::string clip;                               ///< The one to keep; empty for all.
    std::optional<protocol::TrackerRoles> trackers; ///< For a take.
    std::vector<std::string> bones;                 ///< Likewise.
};

/// Writes a file in the format of the output's extension, and warns of what that cannot hold.
void convert_command(const ConvertOptions& options);

/// Reports the GPU, display, runtime and headset, and how to fix what is missing. Throws a Failure afterward if the
/// sandbox could not start with its defaults; a missing headset does not count.
void doctor_command();

/// With an empty `file`, it starts at the welcome screen.
void edit_command(const std::string& file);

/// Prints what a file holds, for a person to read.
void info_command(const ModelFile& file);

struct PoseOptions {
    ModelFile file;
    std::vector<std::string> settings; ///< Each `JOINT=V[,V,V]`.
    std::optional<double> time;        ///< Seconds into the clip; with none and no clip named, the rest pose.
    std::string clip;
    std::string skinned; ///< Where to write the posed meshes, if anywhere.
    Skinning skinning = Skinning::linear;
};

/// Prints where every joint is, as JSON.
void pose_command(const PoseOptions& options);

enum class FilmView { automatic, flat, orbit };
inline constexpr std::array<std::string_view, 3> film_view_names{"auto", "2d", "3d"};

struct RenderOptions {
    ModelFile file;
    std::string output;
    std::string clip;
    std::string size; ///< WIDTHxHEIGHT, or empty.
    std::optional<double> rate;
    FilmView view = FilmView::automatic;
    std::optional<double> turn; ///< The camera's yaw in degrees, from the model's front.
    bool skeleton = false;
};

void render_command(const RenderOptions& options);

struct RetargetCommandOptions {
    std::string source;
    std::string avatar;
    std::string output;
    std::string clip;
    std::string profile; ///< Empty for none.
    std::vector<std::string> bones;
    std::optional<protocol::TrackerRoles> trackers;
    std::optional<double> rate;
    std::vector<std::string> source_bones;
};

/// Writes the avatar with a clip in which it plays a take, or another humanoid's clip.
void retarget_command(const RetargetCommandOptions& options);

struct RigOptions {
    std::string mesh;
    std::string skeleton;
    std::string output;
    Weighting weights = Weighting::smooth;
};

void rig_command(const RigOptions& options);

struct SimulateOptions {
    std::vector<std::string> program; ///< And its arguments.
    protocol::SimulatorSetup simulator;
    bool headless = false;
    std::optional<std::string> screenshot;
    std::optional<std::string> video;
    bool drive = false;
};

/// Thrown to end `marionette` with another program's exit code, and no message.
struct ProgramStatus {
    int code = 0;
};

/// Runs any OpenXR program on the simulator. Throws a ProgramStatus if its exit code is not 0.
void simulate_command(const SimulateOptions& options);

enum class StartPose { rest, middle, previous };

/// As the command line spells them, in the order of StartPose.
inline constexpr std::array<std::string_view, 3> start_pose_names{"rest", "middle", "previous"};

struct SolveOptions {
    ModelFile file;
    std::string targets; ///< `-` is standard input.
    SolverKind solver = SolverKind::automatic;
    StartPose start = StartPose::rest;
    std::optional<double> tolerance;
    std::optional<std::string> base;
    std::vector<std::string> locked;
    std::optional<int> max_iterations;
};

/// Answers each line of targets with a line of JSON, before it reads the next.
void solve_command(const SolveOptions& options);

} // namespace marionette::cli
