// `marionette doctor --headset`.

#include "app/cli/check_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/run.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"

#include <fmt/format.h>

#include <utility>

namespace marionette::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* report_name = "report.txt";
constexpr const char* recording_name = "recording.jsonl";

} // namespace

void check_headset(RunOptions options, const std::optional<std::string>& output) {
    const fs::path folder = output ? fs::path(*output) : platform::unused_path("headset-check");
    if (std::error_code error; !fs::create_directories(folder, error) && error) {
        throw Failure(fmt::format("{}: cannot be made: {}", folder.string(), error.message()));
    }
    platform::OutputFile report(folder / report_name);
    const auto findings = std::make_shared<sandbox::check::Findings>();
    options.scene = "check";
    options.findings = findings;
    options.record = (folder / recording_name).string();
    options.is_done = [findings] { return findings->is_complete; };
    refuse_to_overwrite(given({options.take, options.profile}), {*options.record, folder / report_name});
    if (!options.take && !options.device && options.xr == XrChoice::automatic) {
        options.xr = XrChoice::headset;
    }

    platform::log_line("Put the headset on, and follow what it says. It takes about a minute.");
    std::vector<timing::FrameCost> costs;
    bool is_reported = false;
    const auto write_report = [&](const host::RunStats& stats, const std::string& failure) {
        if (std::exchange(is_reported, true)) {
            return;
        }
        std::string text = fmt::format("Marionette {} headset check\n\n", MARIONETTE_VERSION);
        text += stats.hardware.runtime.empty() ? "" : check_report(*findings, stats, costs) + "\n";
        text += !failure.empty()        ? "It failed: " + failure + "\n"
                : findings->is_complete ? ""
                                        : "It was ended early.\n";
        text += stats.frames > 0 ? fmt::format("To see it again: marionette --take {}\n", recording_name) : "";
        report.write(text);
        report.publish();
        if (failure.empty()) {
            print_result(text);
        }
        platform::log_line(fmt::format("For a bug report, attach what is in {}.", folder.string()));
    };
    try {
        run_sandbox(
            options, [&](const timing::FrameCost& cost, const sandbox::Sandbox&) { costs.push_back(cost); },
            write_report);
    } catch (const Failure& fault) {
        write_report({}, fault.what()); // That, too, belongs in a bug report.
        throw;
    }
}

} // namespace marionette::cli
