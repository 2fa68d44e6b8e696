#include "app/cli/check_report.hpp"

#include "ik/body/sides.hpp"
#include "ik/quantile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace marionette::cli {
namespace {

using sandbox::check::Findings;

/// `is_right` is empty for what was not tried.
std::string row(std::string_view part, std::optional<bool> is_right, std::string_view text) {
    return fmt::format("{:<14} {:<10} {}\n", part, !is_right ? "not tried" : *is_right ? "ok" : "WRONG", text);
}

std::string describe_controller(std::size_t side, const host::Hardware::Controller& controller) {
    if (controller.profile == nullptr) {
        return "none";
    }
    const Rigid palm = controller.palm.value_or(controller_poses(ControllerKind::generic, side).palm);
    const Rigid hand = hand_from_palm(ik::as_right(side, palm));
    const Vec3 wrist = ik::as_right(side, hand).position * 100.0;
    return fmt::format(
        "{}; by {} palm pose, the hand is turned {:.0f} degrees, with its wrist at ({:.1f}, {:.1f}, {:.1f}) cm",
        controller.profile->path, controller.has_own_palm ? "the runtime's" : "our table's",
        glm::degrees(angle_between(hand.orientation, Rigid{}.orientation)), wrist.x, wrist.y, wrist.z);
}

std::string hardware_rows(const host::RunStats& run) {
    const host::Hardware& hardware = run.hardware;
    const auto fact = [](std::string_view name, const std::string& text) {
        return fmt::format("{:<14} {}\n", name, text);
    };
    return fact("Runtime", hardware.runtime + " " + hardware.runtime_version) + fact("Headset", hardware.headset) +
           fact("GPU",
                fmt::format("{}, drawing {}x{} for each eye", hardware.gpu, run.eye_size.width, run.eye_size.height)) +
           fact("Extensions", fmt::format("{}", fmt::join(hardware.extensions, " "))) +
           fact("Left hand", describe_controller(left, hardware.controllers[left])) +
           fact("Right hand", describe_controller(right, hardware.controllers[right]));
}

std::string buttons_row(std::size_t side, const Findings& findings, const xr::InteractionProfile* profile) {
    const std::string part = side == left ? "Left buttons" : "Right buttons";
    if (profile == nullptr) {
        return row(part, false, "the runtime gave no controller for this hand");
    }
    const std::array bound{profile->trigger,       profile->squeeze,         profile->stick,
                           profile->primary[side], profile->secondary[side], profile->menu[side]};
    std::vector<std::string_view> seen;
    std::vector<std::string> missed;
    for (std::size_t control = 0; control < bound.size(); ++control) {
        const std::string_view name = sandbox::check::control_names[control];
        if (findings.pressed[side][control]) {
            seen.push_back(name);
        } else if (!bound[control].empty() && !bound[control].starts_with("system")) { // Runtimes keep that one.
            missed.push_back(fmt::format("{} ({})", name, bound[control]));
        }
    }
    return row(part, findings.buttons_were_asked_for ? std::optional(missed.empty()) : std::nullopt,
               missed.empty() ? fmt::format("{}", fmt::join(seen, ", "))
                              : fmt::format("never seen pressed: {}", fmt::join(missed, ", ")));
}

std::string floor_row(const Findings& findings, std::string_view source) {
    constexpr Range handle_on_floor_m{-0.03, 0.12}; // The middle of the handle, with a fist round it.
    const std::optional<double> height = findings.grip_on_floor;
    return row("Floor", height ? std::optional(handle_on_floor_m.contains(*height)) : std::nullopt,
               fmt::format("{}eyes at {:.2f} m; the floor is from: {}",
                           height ? fmt::format("a controller on it was at {:.0f} cm; ", *height * 100) : "",
                           findings.eye_height.value_or(0), source));
}

std::string frames_row(const Findings& findings, std::span<const timing::FrameCost> costs) {
    constexpr double most_dropped = 0.01;
    constexpr double longest_period_s = 1 / 55.0; // No display is slower, so the runtime has halved the rate.
    if (findings.frame_seconds.empty()) {
        return row("Frames", std::nullopt, "the headset was never worn");
    }
    // Not the median: a runtime may hold a slow program at half of the display's rate for most of the time.
    const double period = ik::quantile(findings.frame_seconds, 0.1);
    double dropped = 0;
    for (const double seconds : findings.frame_seconds) {
        dropped += std::max(std::round(seconds / period) - 1, 0.0);
    }
    const double due = static_cast<double>(findings.frame_seconds.size()) + dropped;
    const auto slow_ms = [&](double (timing::FrameCost::*part)() const) {
        std::vector<double> seconds;
        std::ranges::transform(costs, std::back_inserter(seconds), part);
        return 1e3 * ik::quantile(std::move(seconds), 0.99);
    };
    return row(
        "Frames", dropped <= most_dropped * due && period <= longest_period_s,
        fmt::format("{} of {} dropped at {:.0f} Hz; at the 99th percentile, our CPU took {:.1f} ms and the GPU {:.1f}",
                    dropped, due, 1 / period, slow_ms(&timing::FrameCost::own), slow_ms(&timing::FrameCost::on_gpu)));
}

std::string tracking_row(const Findings& findings) {
    constexpr double most_lost = 0.1;
    const auto lost = [&](std::size_t side) {
        return static_cast<double>(findings.frames_untracked[side]) /
               static_cast<double>(findings.frame_seconds.size() + 1);
    };
    return row("Tracking",
               findings.frame_seconds.empty() ? std::nullopt
                                              : std::optional(std::max(lost(left), lost(right)) <= most_lost),
               fmt::format("the left hand was lost in {:.0f}% of frames, and the right in {:.0f}%", 100 * lost(left),
                           100 * lost(right)));
}

std::string answer_row(std::string_view part, std::optional<bool> answer, std::string_view yes, std::string_view no) {
    return row(part, answer, !answer ? "no answer" : *answer ? yes : no);
}

} // namespace

std::string check_report(const Findings& findings, const host::RunStats& run,
                         std::span<const timing::FrameCost> costs) {
    return hardware_rows(run) + "\n" +
           answer_row("Hands", findings.hands_match, "they lie where the wearer's do",
                      "they do not lie where the wearer's do") +
           buttons_row(left, findings, run.hardware.controllers[left].profile) +
           buttons_row(right, findings, run.hardware.controllers[right].profile) +
           floor_row(findings, run.hardware.floor_source) +
           answer_row("Left haptics", findings.buzzes[left], "felt", "not felt") +
           answer_row("Right haptics", findings.buzzes[right], "felt", "not felt") + tracking_row(findings) +
           frames_row(findings, costs);
}

} // namespace marionette::cli
