#include "engine/simulator/world.hpp"

#include "engine/input/bare_hand.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"
#include "engine/platform/status.hpp"
#include "engine/simulator/protocol/simulator_setup.hpp"
#include "engine/simulator/utf8_path.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace marionette::simulator {
namespace {

std::optional<std::filesystem::path> read_path(const char* variable) {
    const std::optional<std::string> name = platform::environment_variable(variable);
    return name ? std::optional(utf8_path(*name)) : std::nullopt;
}

Headset read_headset() {
    const std::string name = platform::environment_variable(protocol::simulator_variable::device).value_or("generic");
    const auto* const known = std::find(protocol::device_names.begin(), protocol::device_names.end(), name);
    if (known == protocol::device_names.end()) {
        throw Failure(fmt::format("{} is '{}'; it must be one of: {}", protocol::simulator_variable::device, name,
                                  fmt::join(protocol::device_names, " ")));
    }
    Headset headset = headset_preset(static_cast<std::size_t>(known - protocol::device_names.begin()));
    if (const auto text = platform::environment_variable(protocol::simulator_variable::eye_size)) {
        headset.eye_size = value_or_throw(protocol::parse_eye_size(*text), protocol::simulator_variable::eye_size);
    }
    return headset;
}

bool read_switch(const char* variable) {
    const std::string value = platform::environment_variable(variable).value_or("0");
    if (value != "0" && value != "1") {
        throw Failure(fmt::format("{} is '{}'; it must be 0 or 1", variable, value));
    }
    return value == "1";
}

std::vector<const Profile*> read_controllers(const Headset& headset) {
    const std::optional<std::string> path = platform::environment_variable(protocol::simulator_variable::profile);
    if (!path) {
        std::vector<const Profile*> own;
        std::ranges::transform(headset.controllers, std::back_inserter(own), find_profile);
        return own;
    }
    if (const Profile* named = find_profile(*path)) {
        return {named};
    }
    std::string message = fmt::format("{} is '{}'; it must be one of:", protocol::simulator_variable::profile, *path);
    for (const Profile& profile : profiles()) {
        message.append(" ").append(profile.path);
    }
    throw Failure(message);
}

std::optional<protocol::ControlReceiver> read_control() {
    const auto address = platform::environment_variable(protocol::simulator_variable::control);
    return address ? std::optional(protocol::ControlReceiver::open(*address).or_throw()) : std::nullopt;
}

std::unique_ptr<Timeline> read_timeline(const Headset& headset) {
    const std::optional<protocol::ControlReceiver> control = read_control();
    if (const auto path = read_path(protocol::simulator_variable::take)) {
        const auto roles = platform::environment_variable(protocol::simulator_variable::trackers);
        const auto trackers = roles ? std::optional(value_or_throw(protocol::parse_tracker_roles(*roles),
                                                                   protocol::simulator_variable::trackers))
                                    : std::nullopt;
        const std::vector<std::string> bones =
            protocol::split_bones(platform::environment_variable(protocol::simulator_variable::bones).value_or(""));
        formats::Take take = formats::read_take(*path, trackers, bones).or_throw();
        std::ranges::for_each(take.warnings, platform::log_warning);
        return play_take(std::move(take), headset.refresh_rate, control);
    }
    return run_live(headset.refresh_rate, control);
}

void connect_driver(const std::string& address, World& world) {
    using namespace protocol::simulator_variable;
    if (platform::environment_variable(take)) {
        throw Failure(fmt::format("{} and {} are both set, and only one of them can move the user", take, driver));
    }
    auto timeline = std::make_unique<DrivenTimeline>(world.headset.refresh_rate, read_control());
    world.driver = std::make_unique<Driver>(protocol::DriverPipes::open(address).or_throw(), *timeline);
    world.timeline = std::move(timeline);
}

} // namespace

void World::note(std::string_view type, std::string_view members) const {
    if (!log && !driver) {
        return;
    }
    const double seconds = timeline->seconds_at(timeline->now());
    const std::string line = fmt::format(R"({{"t": {}, "type": "{}", {}}})", seconds, type, members) + "\n";
    if (log) {
        log->write(line);
    }
    if (driver) {
        driver->tell(line);
    }
}

Rigid World::aim_of(std::size_t side, const ControllerState& hand) const {
    return hand.aim.value_or(hand.grip * controller_poses(headset.controller_kind, side).aim);
}

Rigid World::palm_of(std::size_t side, const ControllerState& hand) const {
    return hand.grip * hand.palm.value_or(controller_poses(hand_kind, side).palm);
}

bool World::sees_hand(const ControllerState& hand) const {
    return hand.joints && (headset.sees_hands || hand_kind == ControllerKind::generic);
}

std::optional<HandJoints> World::joints_of(std::size_t side, const ControllerState& hand) const {
    if (sees_hand(hand)) {
        return hand.joints;
    }
    // SteamVR and Virtual Desktop go on giving these while the controller is out of sight.
    return hand_kind != ControllerKind::generic && hand.is_held
               ? std::optional(pose_holding_hand(side, hand.grip, palm_of(side, hand), hand.buttons))
               : std::nullopt;
}

bool is_lacking(std::string_view name) {
    std::string list =
        fmt::format(" {} ", platform::environment_variable(protocol::simulator_variable::lacks).value_or(""));
    std::ranges::replace(list, ',', ' ');
    return list.find(fmt::format(" {} ", name)) != std::string::npos;
}

std::string settings_in_environment() {
    using namespace protocol::simulator_variable;
    std::string text;
    for (const char* name : {take, device, eye_size, no_stage, profile, screenshot, protocol::simulator_variable::log,
                             control, frames, trackers, driver, record}) {
        text.append(platform::environment_variable(name).value_or("")).push_back('\0');
    }
    return text;
}

std::unique_ptr<World> make_world_from_environment() {
    auto world = std::make_unique<World>();
    world->settings = settings_in_environment();
    world->headset = read_headset();
    world->controllers = read_controllers(world->headset);
    if (const auto address = platform::environment_variable(protocol::simulator_variable::driver)) {
        connect_driver(*address, *world);
    } else {
        world->timeline = read_timeline(world->headset);
    }
    // A recording's poses are already in the space that the program used, so they always play as stage space.
    const std::shared_ptr<const formats::Take> take = world->timeline->take();
    world->has_stage = !read_switch(protocol::simulator_variable::no_stage) || (take && take->is_sandbox_recording());
    world->hand_kind = take && take->has_own_hands() ? ControllerKind::generic : world->headset.controller_kind;

    if (const auto address = platform::environment_variable(protocol::simulator_variable::frames)) {
        world->parent = protocol::FrameChannel::open(*address).or_throw();
        world->parent->set_progress(protocol::Progress::connected);
    }
    world->screenshot = read_path(protocol::simulator_variable::screenshot);
    if (world->screenshot) {
        const platform::OutputFile can_be_written(*world->screenshot);
    }
    if (const auto path = read_path(protocol::simulator_variable::log)) {
        world->log = std::make_unique<platform::OutputFile>(*path);
        world->log->publish();
    }
    if (const auto path = read_path(protocol::simulator_variable::record)) {
        world->recorder = std::make_unique<Recorder>(*path);
    }
    return world;
}

} // namespace marionette::simulator
