#include "app/game/scores.hpp"

#include "engine/core/output_file.hpp"
#include "engine/formats/json_lines.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace marionette {
namespace {

constexpr int version = 1;
constexpr double highest_score = 1e9;

} // namespace

Result<BestScores> read_scores(const std::filesystem::path& path) {
    const Result<std::string> text = read_text_file(path);
    if (!text) {
        return text.error();
    }
    const Result<Json> object = parse_json_file(*text, path.string());
    if (!object) {
        return object.error();
    }
    const auto error_at = [&](std::string_view key, const std::string& cause) {
        const std::size_t at = text->find(fmt::format("\"{}\"", key));
        const std::string_view before = std::string_view(*text).substr(0, at == std::string::npos ? 0 : at);
        return Error{
            fmt::format("{}:{}: {}", path.string(), 1 + std::count(before.begin(), before.end(), '\n'), cause)};
    };
    if (!object->is_object()) {
        return error_at("", R"(the scores are an object, such as {"version": 1, "easy": 1200})");
    }
    if (const Json stated = object->value("version", Json(version)); stated != version) {
        return error_at("version", fmt::format("the scores are of version {}, and this program reads version {}",
                                               describe(stated), version));
    }
    BestScores scores{};
    for (std::size_t level = 0; level < scores.size(); ++level) {
        const std::string key(difficulty_names[level]);
        const Result<double> score = read_number(object->value(key, Json(0)), key);
        if (!score) {
            return error_at(key, score.error().message);
        }
        if (*score < 0 || *score > highest_score) {
            return error_at(key, fmt::format("{} is {}, and must be from 0 to {}", key, *score, highest_score));
        }
        scores[level] = static_cast<int>(*score);
    }
    return scores;
}

Status save_scores(const BestScores& scores, const std::filesystem::path& path) {
    std::error_code shows_when_writing;
    const Result<BestScores> saved = std::filesystem::exists(path, shows_when_writing) ? read_scores(path) : scores;
    if (!saved) {
        return saved.error();
    }
    std::string text = fmt::format("{{\n  \"version\": {}", version);
    for (std::size_t level = 0; level < scores.size(); ++level) {
        text += fmt::format(",\n  \"{}\": {}", difficulty_names[level], std::max(scores[level], (*saved)[level]));
    }
    std::filesystem::create_directories(path.parent_path(), shows_when_writing);
    try {
        OutputFile file(path);
        file.write(text + "\n}\n");
        file.publish();
    } catch (const Failure& failure) {
        return Error{failure.what()};
    }
    return success;
}

} // namespace marionette
