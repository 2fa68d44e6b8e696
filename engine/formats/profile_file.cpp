#include "engine/formats/profile_file.hpp"

#include "engine/formats/io/json_file.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/platform/output_file.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace marionette::formats {
namespace {

constexpr int version = 1;
constexpr double farthest_wrist_m = 0.5;

struct Length {
    const char* key;
    std::optional<double> Profile::*field;
    double least;
    double most;
};

/// Wide enough for any person, and narrow enough to catch centimetres and inches.
constexpr std::array<Length, 4> lengths{{{"eye_height", &Profile::eye_height, 0.3, 3},
                                         {"shoulder_width", &Profile::shoulder_width, 0.1, 1},
                                         {"upper_arm", &Profile::upper_arm, 0.08, 1},
                                         {"forearm", &Profile::forearm, 0.08, 1}}};

Status read_field(const std::string& key, const Json& value, Profile& profile) {
    if (key == "seated") {
        const Result<bool> seated = read_flag(value, key);
        profile.seated = seated && *seated;
        return seated ? Status(success) : seated.error();
    }
    if (key == "wrist_in_grip") {
        const Result<Vec3> offset = read_vec3(value, key);
        if (!offset) {
            return offset.error();
        }
        profile.wrist_in_grip = *offset;
        if (glm::length(*offset) > farthest_wrist_m) {
            return Error{fmt::format("wrist_in_grip is over {} long; lengths are in metres", farthest_wrist_m)};
        }
    }
    for (const Length& length : lengths) {
        if (key != length.key) {
            continue;
        }
        const Result<double> metres = read_number(value, key);
        if (!metres) {
            return metres.error();
        }
        if (*metres < length.least || *metres > length.most) {
            return Error{fmt::format("{} is {}, and must be from {} to {}; lengths are in metres", key, *metres,
                                     length.least, length.most)};
        }
        profile.*length.field = *metres;
    }
    return success;
}

} // namespace

Result<Profile> read_profile(const std::filesystem::path& path) {
    return read_json_file<Profile>(path, profile_from_json);
}

Result<Profile> profile_from_json(const Json& object, std::string& key) {
    if (!object.is_object()) {
        return Error{R"(a profile is an object, such as {"eye_height": 1.65})"};
    }
    key = "version";
    const Result<double> stated = read_number(object.value(key, Json(version)), key);
    if (!stated) {
        return stated.error();
    }
    if (*stated != version) {
        return Error{fmt::format("the profile is of version {}, and this program reads version {}", *stated, version)};
    }
    Profile profile;
    for (const auto& field : object.items()) {
        key = field.key();
        Status status =
            check_keys({{lower_case(key), 0}}, "a profile",
                       {"version", "eye_height", "shoulder_width", "upper_arm", "forearm", "wrist_in_grip", "seated"});
        if (status && !field.value().is_null()) {
            status = read_field(lower_case(key), field.value(), profile);
        }
        if (!status) {
            return status.error();
        }
    }
    return profile;
}

std::string profile_json(const Profile& profile) {
    std::string text = fmt::format(R"({{"version": {}, )", version);
    for (const Length& length : lengths) {
        if (const std::optional<double>& metres = profile.*length.field) {
            text += fmt::format(R"("{}": {}, )", length.key, *metres);
        }
    }
    if (profile.wrist_in_grip) {
        text += fmt::format(R"("wrist_in_grip": {}, )", json_point(*profile.wrist_in_grip));
    }
    return text + fmt::format(R"("seated": {}}})", profile.seated);
}

Status write_profile(const Profile& profile, const std::filesystem::path& path) {
    std::error_code shows_when_writing;
    std::filesystem::create_directories(path.parent_path(), shows_when_writing);
    try {
        platform::OutputFile file(path);
        file.write(profile_json(profile) + "\n");
        file.publish();
    } catch (const Failure& failure) {
        return Error{failure.what()};
    }
    return success;
}

} // namespace marionette::formats
