#include "app/sandbox/user/recent.hpp"

#include "engine/formats/io/json_file.hpp"

namespace marionette::sandbox {
namespace {

using formats::Json;

constexpr int version = 1;

std::string text_of(const Json& value, const std::string& key) {
    if (!value.is_null() && !value.is_string()) {
        throw Failure(fmt::format("{} must be text in quotes, not {}", key, formats::describe(value)));
    }
    return value.is_null() ? "" : value.get<std::string>();
}

Result<Recent> recent_from_json(const Json& object, std::string& key) try {
    if (!object.is_object()) {
        return Error{R"(this should be an object, such as {"version": 1, "avatar": "me.vrm"})"};
    }
    key = "version";
    if (const double stated = formats::read_number(object.value(key, Json(version)), key).or_throw();
        stated != version) {
        return Error{fmt::format("the file is of version {}, and this program reads version {}", stated, version)};
    }
    Recent recent;
    key = "avatar";
    recent.avatar.path = text_of(object.value(key, Json()), key);
    key = "folder";
    recent.folder = text_of(object.value(key, Json()), key);
    key = "bones";
    for (const Json& bone : object.value(key, Json())) {
        recent.avatar.bones.push_back(text_of(bone, "each of bones"));
    }
    return recent;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace

Result<Recent> read_recent(const std::filesystem::path& path) {
    return formats::read_json_file<Recent>(path, recent_from_json);
}

Status write_recent(const Recent& recent, const std::filesystem::path& path) {
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    const Json object{{"version", version},
                      {"avatar", or_null(recent.avatar.path)},
                      {"bones", recent.avatar.bones},
                      {"folder", or_null(recent.folder)}};
    return formats::write_json_file(path, object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

} // namespace marionette::sandbox
