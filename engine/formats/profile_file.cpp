#include "engine/formats/profile_file.hpp"

#include "engine/formats/io/json_file.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/words.hpp"
#include "ik/body/profile_limits.hpp"

#include <fmt/format.h>

namespace marionette::formats {
namespace {

constexpr int version = 1;

void read_mount(const Json& mount, std::size_t role, Profile& profile) {
    const std::string name = fmt::format("mounts.{}", tracker_names[role]);
    check_keys(mount, name, {"position", "orientation", "device"}).or_throw();
    Rigid& pose = profile.mounts[role].emplace();
    if (mount.contains("position")) {
        pose.position = read_vec3(mount["position"], name + ".position").or_throw();
    }
    if (glm::length(pose.position) > ik::farthest_mount_m) {
        throw Failure(fmt::format("{}.position is over {} long; lengths are in metres", name, ik::farthest_mount_m));
    }
    if (mount.contains("orientation")) {
        pose.orientation = read_quaternion(mount["orientation"], name + ".orientation").or_throw();
    }
    if (const Json device = mount.value("device", Json("")); device.is_string()) {
        profile.tracker_devices[role] = device.get<std::string>();
    } else {
        throw Failure(fmt::format("{}.device must be text in quotes, not {}", name, describe(device)));
    }
}

void read_mounts(const Json& mounts, Profile& profile) {
    check_keys(mounts, "mounts", {tracker_names.begin(), tracker_names.end()}).or_throw();
    for (std::size_t role = 0; role < tracker_names.size(); ++role) {
        if (const Json mount = mounts.value(std::string(tracker_names[role]), Json()); !mount.is_null()) {
            read_mount(mount, role, profile);
        }
    }
}

/// Throws a Failure with only the cause.
void read_field(const std::string& key, const Json& value, Profile& profile) {
    if (key == "seated") {
        profile.seated = read_flag(value, key).or_throw();
    } else if (key == "mounts") {
        read_mounts(with_lower_case_keys(value).or_throw(), profile);
    } else if (key == "hand_in_grip") {
        profile.hand_in_grip = read_quaternion(value, key).or_throw();
    } else if (key == "wrist_in_grip") {
        profile.wrist_in_grip = read_vec3(value, key).or_throw();
        if (glm::length(*profile.wrist_in_grip) > ik::farthest_wrist_m) {
            throw Failure(fmt::format("wrist_in_grip is over {} long; lengths are in metres", ik::farthest_wrist_m));
        }
    } else if (const auto* const length = std::ranges::find(ik::profile_lengths, key, &ik::ProfileLength::key);
               length != ik::profile_lengths.end()) {
        const double metres = read_number(value, key).or_throw();
        if (metres < length->least || metres > length->most) {
            throw Failure(fmt::format("{} is {}, and must be from {} to {}; lengths are in metres", key, metres,
                                      length->least, length->most));
        }
        profile.*length->field = metres;
    }
}

} // namespace

Result<Profile> read_profile(const std::filesystem::path& path) {
    return read_json_file<Profile>(path, profile_from_json);
}

Result<Profile> profile_from_json(const Json& object, std::string& key) try {
    if (!object.is_object()) {
        return Error{R"(a profile is an object, such as {"eye_height": 1.65})"};
    }
    key = "version";
    if (const double stated = read_number(object.value(key, Json(version)), key).or_throw(); stated != version) {
        return Error{fmt::format("the profile is of version {}, and this program reads version {}", stated, version)};
    }
    Profile profile;
    for (const auto& field : object.items()) {
        key = field.key();
        check_keys({{lower_case(key), 0}}, "a profile",
                   {"version", "eye_height", "shoulder_width", "upper_arm", "forearm", "wrist_in_grip", "hand_in_grip",
                    "seated", "thigh", "shin", "foot", "hip_width", "mounts"})
            .or_throw();
        if (!field.value().is_null()) {
            read_field(lower_case(key), field.value(), profile);
        }
    }
    return profile;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

std::string profile_json(const Profile& profile) {
    JsonObject members{{"version", version}};
    for (const ik::ProfileLength& length : ik::profile_lengths) {
        if (const std::optional<double>& metres = profile.*length.field) {
            members.push_back({length.key, *metres});
        }
    }
    if (profile.wrist_in_grip) {
        members.push_back({"wrist_in_grip", *profile.wrist_in_grip});
    }
    if (profile.hand_in_grip) {
        members.push_back({"hand_in_grip", *profile.hand_in_grip});
    }
    members.push_back({"seated", profile.seated});
    JsonObject mounts;
    for (std::size_t role = 0; role < tracker_names.size(); ++role) {
        if (const std::optional<Rigid>& pose = profile.mounts[role]) {
            JsonObject mount{{"position", pose->position}, {"orientation", pose->orientation}};
            if (!profile.tracker_devices[role].empty()) {
                mount.push_back({"device", profile.tracker_devices[role]});
            }
            mounts.push_back({tracker_names[role], mount});
        }
    }
    if (!mounts.empty()) {
        members.push_back({"mounts", mounts});
    }
    return JsonValue(members).text;
}

Status write_profile(const Profile& profile, const std::filesystem::path& path) {
    return write_json_file(path, profile_json(profile));
}

} // namespace marionette::formats
