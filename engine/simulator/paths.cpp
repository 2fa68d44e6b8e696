#include "engine/simulator/paths.hpp"

namespace marionette::simulator {
namespace {

bool is_path(std::string_view text) {
    if (!text.starts_with('/') || text.size() >= XR_MAX_PATH_LENGTH) {
        return false;
    }
    const std::size_t next = text.find('/', 1);
    return next == text.npos ? is_path_level(text.substr(1))
                             : is_path_level(text.substr(1, next - 1)) && is_path(text.substr(next));
}

} // namespace

bool is_path_level(std::string_view text) {
    return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == text.npos &&
           text.find_first_not_of('.') != text.npos;
}

Paths::Paths(bool has_eyes, bool has_trackers) : has_eyes_(has_eyes), has_trackers_(has_trackers) {
    for (const std::string_view path : user_paths) {
        intern(path);
    }
}

XrPath Paths::intern(std::string_view text) {
    if (const auto known = numbers_.find(text); known != numbers_.end()) {
        return known->second;
    }
    require(is_path(text), XR_ERROR_PATH_FORMAT_INVALID);
    texts_.emplace_back(text);
    numbers_.emplace(text, texts_.size());
    return texts_.size();
}

const std::string& Paths::text(XrPath path) const {
    require(path != XR_NULL_PATH && path <= texts_.size(), XR_ERROR_PATH_INVALID);
    return texts_[path - 1];
}

void Paths::check_user_path(XrPath path) const {
    const std::string& name = text(path);
    const std::optional<std::size_t> index = user(path);
    if (!index || (*index == eyes_user && !has_eyes_) || (*index >= first_tracker_user && !has_trackers_)) {
        refuse(XR_ERROR_PATH_UNSUPPORTED,
               "the user path " + name + (index ? ", and has not enabled its extension" : ""));
    }
}

std::optional<std::size_t> Paths::user(XrPath path) {
    return path >= 1 && path <= user_count ? std::optional<std::size_t>(path - 1) : std::nullopt;
}

} // namespace marionette::simulator
