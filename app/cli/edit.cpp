#include "app/cli/edit.hpp"

#include "app/editor/editor.hpp"
#include "engine/core/platform.hpp"
#include "engine/gpu/device.hpp"
#include "engine/window/window.hpp"

#include <thread>

namespace marionette {

void edit_command(const EditOptions& options) {
    const std::filesystem::path assets = assets_folder();
    // The file is read before a window is asked for, but a film that it is making needs the GPU to outlive it.
    std::optional<Display> display;
    std::optional<GpuInstance> vulkan;
    std::optional<Gpu> gpu;
    Files files(options.file, assets, data_folder() / "recovery");
    require_vulkan_driver();
    display.emplace("use `marionette render`, which needs none");
    vulkan.emplace(display->vulkan_extensions());
    gpu.emplace(vulkan->devices().front());
    catch_interrupts();

    WindowLink link;
    Window window(*display, files.title().c_str(), {1280, 800}, link);
    std::packaged_task task([&](const std::stop_token& stop) {
        try {
            Editor(files, assets, *gpu, link).run(stop);
        } catch (...) {
            files.leave_for_recovery();
            throw;
        }
        files.leave_for_recovery();
    });
    std::future<void> done = task.get_future();
    const std::jthread frames(std::move(task)); // Desktops want the main thread.
    window.run(*vulkan, [&] { return done.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    done.get();
}

} // namespace marionette
