#include "engine/simulator/settings.hpp"

#include "engine/core/control_channel.hpp"
#include "engine/core/platform.hpp"
#include "engine/formats/take.hpp"

#include <fmt/format.h>

#include <charconv>

namespace marionette::simulator {
namespace {

bool read_pixels(std::string_view text, std::uint32_t& pixels) {
    const char* end = text.data() + text.size();
    const std::from_chars_result parsed = std::from_chars(text.data(), end, pixels);
    return parsed.ec == std::errc() && parsed.ptr == end && pixels >= 1 && pixels <= max_image_size;
}

void read_eye_size(std::string_view text, Headset& headset) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == text.npos || !read_pixels(text.substr(0, cross), headset.eye_width) ||
        !read_pixels(text.substr(cross + 1), headset.eye_height)) {
        throw Failure(fmt::format("{} is '{}'; it must be WIDTHxHEIGHT, each from 1 to {}",
                                  simulator_variable::eye_size, text, max_image_size));
    }
}

bool read_switch(const char* variable) {
    const std::string value = environment_variable(variable).value_or("0");
    if (value != "0" && value != "1") {
        throw Failure(fmt::format("{} is '{}'; it must be 0 or 1", variable, value));
    }
    return value == "1";
}

const Profile& read_profile(std::string_view path) {
    if (const Profile* profile = find_profile(path)) {
        return *profile;
    }
    std::string message = fmt::format("{} is '{}'; it must be one of:", simulator_variable::profile, path);
    for (const Profile& profile : profiles()) {
        message.append(" ").append(profile.path);
    }
    throw Failure(message);
}

std::unique_ptr<Timeline> read_timeline(const Headset& headset) {
    if (const auto path = environment_variable(simulator_variable::take)) {
        return play_take(read_take(*path).or_throw());
    }
    std::optional<ControlReceiver> control;
    if (const auto address = environment_variable(simulator_variable::control)) {
        control = ControlReceiver::open(*address).or_throw();
    }
    return run_live(headset.refresh_rate, control);
}

} // namespace

Settings read_settings_from_environment() {
    Settings settings;
    if (const auto size = environment_variable(simulator_variable::eye_size)) {
        read_eye_size(*size, settings.headset);
    }
    settings.has_stage = !read_switch(simulator_variable::no_stage);
    if (const auto path = environment_variable(simulator_variable::profile)) {
        settings.controllers = &read_profile(*path);
    }
    settings.timeline = read_timeline(settings.headset);
    return settings;
}

} // namespace marionette::simulator
