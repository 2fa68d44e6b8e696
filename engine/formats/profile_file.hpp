#pragma once

#include "engine/platform/status.hpp"

#include <marionette/body.hpp>

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

namespace marionette::formats {

/// As docs/body.md describes it.
Result<Profile> read_profile(const std::filesystem::path& path);

/// The error gives only the cause, and `key` is then the field that it is about.
Result<Profile> profile_from_json(const nlohmann::json& object, std::string& key);

/// On one line.
[[nodiscard]] std::string profile_json(const Profile& profile);

/// Makes the folder if need be. A file that was there is replaced whole or not at all.
Status write_profile(const Profile& profile, const std::filesystem::path& path);

} // namespace marionette::formats
