#pragma once

#include <filesystem>

namespace marionette::xr {

inline constexpr const char* validation_layer = "XR_APILAYER_LUNARG_core_validation";

/// Collects the validation layer's messages, and reports them on destruction. They go through a file, because Debian
/// 12's layer calls no debug messenger, and Debian 13's would write to our standard output.
class ValidationLog {
public:
    /// Throws a Failure if the layer is not installed. Changes the environment.
    ValidationLog();
    ~ValidationLog();
    ValidationLog(const ValidationLog&) = delete;
    ValidationLog& operator=(const ValidationLog&) = delete;

    /// Whether the layer is older than an extension's enum values, and would take them for mistakes.
    [[nodiscard]] bool would_reject(std::string_view extension) const;

private:
    bool knows_local_floor_ = false;
    std::filesystem::path folder_;
};

} // namespace marionette::xr
