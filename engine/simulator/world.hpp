#pragma once

#include "engine/platform/output_file.hpp"
#include "engine/simulator/driver.hpp"
#include "engine/simulator/headset.hpp"
#include "engine/simulator/profiles.hpp"
#include "engine/simulator/protocol/frame_channel.hpp"
#include "engine/simulator/recorder.hpp"
#include "engine/simulator/timeline.hpp"

namespace marionette::simulator {

/// Where local space is in stage space.
struct LocalOrigin {
    Rigid before;
    Rigid after;
    XrTime change_time = 0;

    [[nodiscard]] const Rigid& at(XrTime time) const { return time < change_time ? before : after; }
};

/// Local floor space, from local space.
[[nodiscard]] inline Rigid on_floor(const Rigid& local) {
    return {local.position * Vec3{1, 0, 1}, local.orientation};
}

/// The simulated devices, their timeline and the outputs.
struct World {
    std::string settings; ///< The environment that it was made from.
    Headset headset;
    bool has_stage = true;
    std::vector<const Profile*> controllers; ///< As in Headset.
    std::unique_ptr<Timeline> timeline;
    LocalOrigin local;
    ControllerKind hand_kind = ControllerKind::generic; ///< The headset's, unless the take has hands of its own.
    bool interrupted = false;                           ///< A session was lost, and no other has been made since.

    std::unique_ptr<platform::OutputFile> log; ///< Lines of JSON about what the program did, for tests to read.
    bool has_seen_depth = false;
    std::optional<std::filesystem::path> screenshot;
    std::unique_ptr<protocol::FrameChannel> parent;
    std::unique_ptr<Driver> driver;
    std::unique_ptr<Recorder> recorder;
    std::chrono::steady_clock::time_point frame_start = std::chrono::steady_clock::now(); ///< The latest, in real time.

    /// Whether the next instance should go on with it. Engines often make one only to look, and then another.
    [[nodiscard]] bool outlasts_instance() const { return interrupted || driver || recorder; }

    /// In stage space.
    [[nodiscard]] Rigid aim_of(std::size_t side, const ControllerState& hand) const;
    [[nodiscard]] Rigid palm_of(std::size_t side, const ControllerState& hand) const;

    [[nodiscard]] bool sees_hand(const ControllerState& hand) const;

    /// Those that the headset sees, or else those that it makes from a held controller.
    [[nodiscard]] std::optional<HandJoints> joints_of(std::size_t side, const ControllerState& hand) const;

    /// Gives a line to the log and the driver, if any. `members` are those of a JSON object, such as `"hand": "left"`.
    void note(std::string_view type, std::string_view members) const;
};

/// Whether MARIONETTE_SIM_LACKS lists this extension, interaction profile or command.
[[nodiscard]] bool is_lacking(std::string_view name);

/// The values of all the simulator's environment variables, concatenated.
[[nodiscard]] std::string settings_in_environment();

/// Throws a Failure that names the variable or the file at fault.
[[nodiscard]] std::unique_ptr<World> make_world_from_environment();

} // namespace marionette::simulator
