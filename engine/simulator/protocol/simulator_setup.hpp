#pragma once

#include "engine/draw/camera.hpp"

#include <marionette/body.hpp>
#include <marionette/result.hpp>

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace marionette::protocol {

/// The environment variables that set the simulator up, as docs/simulator.md describes them.
namespace simulator_variable {
inline constexpr const char* take = "MARIONETTE_SIM_TAKE";
inline constexpr const char* trackers = "MARIONETTE_SIM_TRACKERS";
inline constexpr const char* bones = "MARIONETTE_SIM_BONES";
inline constexpr const char* device = "MARIONETTE_SIM_DEVICE";
inline constexpr const char* eye_size = "MARIONETTE_SIM_EYE_SIZE";
inline constexpr const char* no_stage = "MARIONETTE_SIM_NO_STAGE";
inline constexpr const char* profile = "MARIONETTE_SIM_PROFILE";
inline constexpr const char* lacks = "MARIONETTE_SIM_LACKS";
inline constexpr const char* screenshot = "MARIONETTE_SIM_SCREENSHOT";
inline constexpr const char* log = "MARIONETTE_SIM_LOG";
inline constexpr const char* record = "MARIONETTE_SIM_RECORD";
inline constexpr const char* driver = "MARIONETTE_SIM_DRIVER";   ///< DriverPipes::address().
inline constexpr const char* control = "MARIONETTE_SIM_CONTROL"; ///< ControlSender::address().
inline constexpr const char* frames = "MARIONETTE_SIM_FRAMES";   ///< FrameChannel::address().
} // namespace simulator_variable

/// The error for one of those three variables, whose `address` is `what_it_is`, such as "no frame channel".
[[nodiscard]] Error lost_channel(const char* variable, const std::string& address, std::string_view what_it_is);

inline constexpr const char* runtime_manifest_variable = "XR_RUNTIME_JSON";

inline constexpr std::string_view simulator_name = "Marionette Simulator";

inline constexpr std::array<std::string_view, 5> device_names{"generic", "quest2", "quest3", "index", "vive"};

/// In pixels, each way.
inline constexpr int max_eye_size = 8192;

/// `WxH`. The error gives only the cause.
Result<Extent> parse_eye_size(std::string_view text);

/// By TrackerRole.
using TrackerRoles = std::bitset<tracker_names.size()>;

/// Roles with commas between them, or `all` or `none`. The error gives only the cause.
Result<TrackerRoles> parse_tracker_roles(std::string_view text);

/// The settings in `simulator_variable::bones`, which has semicolons between them.
[[nodiscard]] std::vector<std::string> split_bones(const std::string& text);

/// What the simulator is told. For what is left out, but for the three channels, the environment's own value stands.
struct SimulatorSetup {
    std::optional<std::string> take;
    std::optional<std::string> device;
    std::optional<Extent> eye_size;
    std::optional<std::string> log;
    std::optional<std::string> control;
    std::optional<std::string> frames;
    std::optional<TrackerRoles> trackers; ///< Those of the take to play.
    std::vector<std::string> bones;       ///< Of a take that is a clip, each as `BONE=JOINT`.
    std::optional<std::string> record;
    std::optional<std::string> driver;
};

/// Whether the OpenXR loader will load the simulator whatever we ask for, as the system's own runtime.
[[nodiscard]] bool is_simulator_imposed();

/// Points the OpenXR loader of this process and its children at the simulator. Not safe beside other threads.
/// Throws a Failure if the loader would ignore that.
void select_simulator(const SimulatorSetup& setup);

} // namespace marionette::protocol
