#include "app/game/scores.hpp"

#include "engine/formats/io/json_file.hpp"

#include <fmt/format.h>

namespace marionette::game {
namespace {

constexpr int version = 1;
constexpr double highest_score = 1e9;

Result<BestScores> scores_from_json(const formats::Json& object, std::string& key) {
    if (!object.is_object()) {
        return Error{R"(the scores are an object, such as {"version": 1, "easy": 1200})"};
    }
    key = "version";
    if (const formats::Json stated = object.value(key, formats::Json(version)); stated != version) {
        return Error{fmt::format("the scores are of version {}, and this program reads version {}",
                                 formats::describe(stated), version)};
    }
    BestScores scores{};
    for (std::size_t level = 0; level < scores.size(); ++level) {
        key = difficulty_names[level];
        const Result<double> score = formats::read_number(object.value(key, formats::Json(0)), key);
        if (!score) {
            return score.error();
        }
        if (*score < 0 || *score > highest_score) {
            return Error{fmt::format("{} is {}, and must be from 0 to {}", key, *score, highest_score)};
        }
        scores[level] = static_cast<int>(*score);
    }
    return scores;
}

} // namespace

Result<BestScores> read_scores(const std::filesystem::path& path) {
    return formats::read_json_file<BestScores>(path, scores_from_json);
}

Status save_scores(const BestScores& scores, const std::filesystem::path& path) {
    std::error_code reported_by_the_write;
    const Result<BestScores> saved = std::filesystem::exists(path, reported_by_the_write) ? read_scores(path) : scores;
    if (!saved) {
        return saved.error();
    }
    std::string text = fmt::format("{{\n  \"version\": {}", version);
    for (std::size_t level = 0; level < scores.size(); ++level) {
        text += fmt::format(",\n  \"{}\": {}", difficulty_names[level], std::max(scores[level], (*saved)[level]));
    }
    return formats::write_json_file(path, text + "\n}");
}

} // namespace marionette::game
