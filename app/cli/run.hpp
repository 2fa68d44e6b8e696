#pragma once

#include "app/cli/file_checks.hpp"
#include "app/game/styles.hpp"
#include "app/host/host_options.hpp"
#include "app/host/run_stats.hpp"
#include "app/sandbox/scenes/check/findings.hpp"
#include "engine/osc/vmc_sender.hpp"
#include "engine/simulator/protocol/simulator_setup.hpp"

namespace marionette::cli {

enum class XrChoice : std::uint8_t { automatic, headset, simulator };

/// As the command line spells them, in the order of XrChoice.
inline constexpr std::array<std::string_view, 3> xr_choice_names{"auto", "headset", "simulator"};

struct RobotFlags {
    std::vector<std::string> settings;
    double max_acceleration = 10;
    std::optional<double> table;
    bool no_table = false;
    std::optional<std::string> srdf;
    std::optional<osc::Destination> send;
    double motion_scale = 1;
    bool behind = false;
};

/// The flags of `marionette run`; docs/commands.md describes them.
struct RunOptions : host::HostOptions {
    std::optional<std::string> file;
    std::optional<std::string> skeleton;
    std::string clip;
    std::optional<std::string> profile;
    std::optional<std::string> avatar;
    bool no_avatar = false;
    std::vector<std::string> bones;
    std::vector<std::string> source_bones;
    std::string scene = "arms";
    std::vector<std::string> effectors;
    SolverKind solver = SolverKind::automatic;
    std::optional<int> joints;
    std::optional<int> crowd;
    bool no_easing = false;
    RobotFlags robot;

    game::Difficulty difficulty = game::Difficulty::normal;
    game::Rung opponent = game::Rung::sabre;
    bool opponent_given = false;
    bool practice = false;
    bool drill = false;
    bool buckler = false;
    bool overlay = false;
    std::size_t hand = right;
    std::optional<std::uint64_t> seed;

    XrChoice xr = XrChoice::automatic;
    std::optional<std::string> take;
    std::optional<protocol::TrackerRoles> trackers;
    std::optional<std::string> device;
    std::optional<std::string> record;
    bool headless = false;
    std::optional<std::string> trace;
    std::optional<osc::Destination> vmc;
    bool stats = false;
    /// Not a flag: where the check scene puts what it finds.
    std::shared_ptr<sandbox::check::Findings> findings = std::make_shared<sandbox::check::Findings>();

    [[nodiscard]] Paths outputs() const { return given({trace, screenshot, record, video}); }
};

/// Runs the sandbox, on a headset or on the simulator.
void run_command(const RunOptions& options);

/// Is told of a run's end, and why it failed if it did, before the connection to the runtime is closed.
using RunEnding = std::function<void(const host::RunStats&, const std::string& failure)>;

/// The same, without checking the flags against each other. `ending` is not called if no runtime was reached.
void run_sandbox(const RunOptions& options, const host::FrameWatcher& watcher, const RunEnding& ending = {});

/// Runs the check scene, and writes its report and recording into the folder `output`, or else into a new one.
void check_headset(RunOptions options, const std::optional<std::string>& output);

} // namespace marionette::cli
