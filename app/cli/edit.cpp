#include "app/cli/commands.hpp"

#include "app/editor/editor.hpp"
#include "engine/gpu/device.hpp"
#include "engine/platform/platform.hpp"
#include "engine/platform/signals.hpp"
#include "engine/window/window.hpp"

#include <thread>

namespace marionette::cli {

void edit_command(const std::string& file) {
    const std::filesystem::path assets = platform::assets_folder();
    // Declared so that the file is read before a window opens, and the GPU outlives any video being exported.
    std::optional<window::Display> display;
    std::optional<gpu::GpuInstance> vulkan;
    std::optional<gpu::Gpu> gpu;
    editor::Files files(file, assets, platform::data_folder() / "recovery");
    gpu::require_vulkan_driver();
    display.emplace("use `marionette render`, which needs none");
    vulkan.emplace(display->vulkan_extensions());
    gpu.emplace(vulkan->devices().front());
    platform::catch_interrupts();

    window::WindowLink link;
    window::Window window(*display, files.title().c_str(), {1280, 800}, link);
    std::packaged_task task([&](const std::stop_token& stop) {
        try {
            editor::Editor(files, assets, *gpu, link).run(stop);
        } catch (...) {
            files.leave_for_recovery();
            throw;
        }
        files.leave_for_recovery();
    });
    std::future<void> done = task.get_future();
    const std::jthread frames(std::move(task)); // The window system needs the main thread.
    window.run(*vulkan, [&] { return done.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    done.get();
}

} // namespace marionette::cli
