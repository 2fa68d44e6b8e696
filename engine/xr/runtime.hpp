#pragma once

#include "engine/platform/status.hpp"
#include "engine/simulator/protocol/simulator_setup.hpp"
#include "engine/xr/openxr.hpp"
#include "engine/xr/validation_log.hpp"

#include <optional>
#include <string>

namespace marionette::xr {

/// An OpenXR instance, and the headset that it found. Only one may live at a time.
class Runtime {
public:
    /// Connects to the runtime that the system or XR_RUNTIME_JSON names. An error is a short clause that gives the
    /// cause. Unless `needs_images`, a runtime with headless sessions and no Vulkan is accepted too.
    static Result<Runtime> connect(bool needs_images);

    /// Points the loader at our simulator, and connects. Changes the environment, so call it before starting threads.
    static Runtime connect_to_simulator(const protocol::SimulatorSetup& setup, bool needs_images);

    operator XrInstance() const { return instance_.get(); }
    [[nodiscard]] XrSystemId system() const { return system_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& version() const { return version_; }
    [[nodiscard]] const std::string& headset_name() const { return headset_name_; }
    [[nodiscard]] bool uses_graphics() const { return uses_graphics_; }
    [[nodiscard]] bool tracks_hands() const { return tracks_hands_; }

    /// Whether the extension is enabled. Each that we can use is, if the runtime offers it.
    [[nodiscard]] bool has(std::string_view extension) const;
    [[nodiscard]] const std::vector<const char*>& extensions() const { return extensions_; }

    /// The size and sample limits of one eye's image.
    [[nodiscard]] XrViewConfigurationView eye_configuration() const;

    /// Opaque, if the headset supports it.
    [[nodiscard]] XrEnvironmentBlendMode blend_mode() const;

private:
    /// Only the simulator is trusted to run frames in a headless session: Monado 25 refuses to begin them.
    enum class Vulkan { needed, preferred, avoided };

    [[nodiscard]] static Result<Runtime> open(Vulkan vulkan);
    Runtime() = default;
    Status create_instance(Vulkan vulkan);
    Status find_headset();

    std::unique_ptr<ValidationLog> validation_log_;
    Owned<XrInstance> instance_{nullptr, nullptr};
    XrSystemId system_ = XR_NULL_SYSTEM_ID;
    std::string name_;
    std::string version_;
    std::string headset_name_;
    std::vector<const char*> extensions_;
    bool uses_graphics_ = true;
    bool tracks_hands_ = false;
};

/// What to do about an error from Runtime::connect.
[[nodiscard]] std::string headset_advice();

} // namespace marionette::xr
