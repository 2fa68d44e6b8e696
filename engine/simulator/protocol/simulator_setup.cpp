#include "engine/simulator/protocol/simulator_setup.hpp"

#include "engine/platform/channels/lent_streams.hpp"
#include "engine/platform/openxr_runtime.hpp"
#include "engine/platform/paths.hpp"
#include "engine/platform/platform.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>

namespace marionette::protocol {
namespace {

constexpr const char* manifest_name = "openxr_marionette.json";

} // namespace

Error lost_channel(const char* variable, const std::string& address, std::string_view what_it_is) {
    return {fmt::format("{} is '{}', which is {}; {}", variable, address, what_it_is, platform::lost_channel_hint)};
}

Result<Extent> parse_eye_size(std::string_view text) {
    Extent size;
    const char* const end = text.data() + text.size();
    const char* at = std::from_chars(text.data(), end, size.width).ptr;
    if (at != end && (*at == 'x' || *at == 'X')) {
        at = std::from_chars(at + 1, end, size.height).ptr;
    }
    if (at != end || size.empty() || std::max(size.width, size.height) > max_eye_size) {
        return Error{fmt::format("'{}' is not WIDTHxHEIGHT, each from 1 to {}", text, max_eye_size)};
    }
    return size;
}

Result<TrackerRoles> parse_tracker_roles(std::string_view text) {
    std::string spaced(text);
    std::ranges::transform(spaced, spaced.begin(),
                           [](unsigned char letter) { return letter == ',' ? ' ' : std::tolower(letter); });
    std::istringstream words(spaced);
    TrackerRoles roles;
    for (std::string word; words >> word;) {
        if (const auto* const known = std::ranges::find(tracker_names, word); known != tracker_names.end()) {
            roles.set(known - tracker_names.begin());
        } else if (word == "all") {
            roles.set();
        } else if (word != "none") {
            return Error{
                fmt::format("'{}' is no tracker; write all, none, or some of {}", word, fmt::join(tracker_names, ","))};
        }
    }
    return roles;
}

std::vector<std::string> split_bones(const std::string& text) {
    std::vector<std::string> settings;
    std::istringstream stream(text);
    for (std::string setting; std::getline(stream, setting, ';');) {
        settings.push_back(setting);
    }
    return settings;
}

bool is_simulator_imposed() {
    return platform::imposed_openxr_runtime().value_or("").filename() == manifest_name;
}

void select_simulator(const SimulatorSetup& setup) {
    if (platform::imposed_openxr_runtime() && !is_simulator_imposed()) {
        throw Failure("the simulator cannot be used while Marionette runs as administrator: in an elevated process, "
                      "the OpenXR loader ignores our choice of runtime; start it without \"Run as administrator\"");
    }
    const auto set_if_given = [](const char* variable, const std::optional<std::string>& value) {
        if (value) {
            platform::set_environment_variable(variable, value);
        }
    };
    platform::set_environment_variable(
        runtime_manifest_variable,
        platform::name_for_any_program(platform::installation_root() / "lib" / "marionette" / manifest_name));
    platform::set_environment_variable(simulator_variable::control, setup.control);
    platform::set_environment_variable(simulator_variable::frames, setup.frames);
    platform::set_environment_variable(simulator_variable::driver, setup.driver);
    set_if_given(simulator_variable::record, setup.record);
    set_if_given(simulator_variable::take, setup.take);
    set_if_given(simulator_variable::device, setup.device);
    set_if_given(simulator_variable::log, setup.log);
    if (setup.trackers) {
        std::string roles = "none";
        for (std::size_t role = 0; role < tracker_names.size(); ++role) {
            roles += (*setup.trackers)[role] ? fmt::format(",{}", tracker_names[role]) : "";
        }
        platform::set_environment_variable(simulator_variable::trackers, roles);
    }
    if (!setup.bones.empty()) {
        platform::set_environment_variable(simulator_variable::bones, fmt::format("{}", fmt::join(setup.bones, ";")));
    }
    if (setup.eye_size) {
        platform::set_environment_variable(simulator_variable::eye_size,
                                           fmt::format("{}x{}", setup.eye_size->width, setup.eye_size->height));
    }
}

} // namespace marionette::protocol
