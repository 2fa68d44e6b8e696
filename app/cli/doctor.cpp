#include "app/cli/commands.hpp"

#include "engine/gpu/device.hpp"
#include "engine/window/window.hpp"
#include "engine/xr/runtime.hpp"

#include <fmt/format.h>

namespace marionette::cli {
namespace {

void report(std::string_view part, bool found, std::string_view text) {
    print_result(fmt::format("{:<10} {:<8} {}\n", part, found ? "ok" : "missing", text));
}

/// Reports what `examine` returns, or the Failure that it throws.
template <typename Examine>
bool report_on(std::string_view part, Examine examine) {
    std::string text;
    bool found = true;
    try {
        text = examine();
    } catch (const Failure& failure) {
        text = failure.what();
        found = false;
    }
    report(part, found, text);
    return found;
}

std::string examine_gpu() {
    const gpu::GpuInstance vulkan;
    const gpu::Gpu gpu(vulkan.devices().front());
    return gpu.name() + (gpu.is_software() ? ", a software renderer: usable at a desk, too slow for a headset" : "");
}

void report_headset() {
    const Result<xr::Runtime> runtime = xr::Runtime::connect(true);
    if (runtime) {
        report("Runtime", true, runtime->name());
        report("Headset", true, runtime->headset_name());
    } else {
        report("Headset", false, fmt::format("{}; {}", runtime.error().message, xr::headset_advice()));
    }
}

} // namespace

void doctor_command() {
    const bool gpu = report_on("GPU", examine_gpu);
    const bool window = report_on("Display", [&] {
        const window::Display display;
        return gpu ? fmt::format("windows through {}", display.vulkan_extensions().back()) : "found";
    });
    report_headset();
    const bool simulator = report_on("Simulator", [] { return xr::Runtime::connect_to_simulator({}, true).name(); });
    if (!gpu || !window || !simulator) {
        throw Failure("the sandbox cannot open here until the above is mended; a headset is optional");
    }
}

} // namespace marionette::cli
