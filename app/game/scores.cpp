#include "app/game/scores.hpp"

#include "engine/formats/io/json_file.hpp"

#include <fmt/format.h>

namespace marionette::game {
namespace {

constexpr int version = 2;
constexpr int highest_score = 1'000'000'000;

struct Field {
    std::string key;
    int& value;
    int most;
};

/// Version 1 has only the best scores. A field that is missing is 0.
std::vector<Field> fields_of(Scores& scores) {
    std::vector<Field> fields;
    for (std::size_t level = 0; level < difficulty_names.size(); ++level) {
        fields.push_back({std::string(difficulty_names[level]), scores.best[level], highest_score});
        fields.push_back({fmt::format("{}_ladder", difficulty_names[level]), scores.ladder[level], rung_names.size()});
    }
    fields.push_back({"drill", scores.drill, highest_score});
    return fields;
}

Result<Scores> scores_from_json(const formats::Json& object, std::string& key) {
    if (!object.is_object()) {
        return Error{R"(the scores are an object, such as {"version": 2, "easy": 1200})"};
    }
    key = "version";
    if (const formats::Json stated = object.value(key, formats::Json(version)); stated != 1 && stated != version) {
        return Error{fmt::format("the scores are of version {}, and this program reads versions 1 to {}",
                                 formats::describe(stated), version)};
    }
    Scores scores;
    for (const Field& field : fields_of(scores)) {
        key = field.key;
        const Result<double> number = formats::read_number(object.value(key, formats::Json(0)), key);
        if (!number) {
            return number.error();
        }
        if (*number < 0 || *number > field.most) {
            return Error{fmt::format("{} is {}, and must be from 0 to {}", key, *number, field.most)};
        }
        field.value = static_cast<int>(*number);
    }
    return scores;
}

} // namespace

Rung Scores::next_rung(Difficulty difficulty) const {
    return static_cast<Rung>(std::min<int>(ladder[static_cast<std::size_t>(difficulty)], rung_names.size() - 1));
}

Result<Scores> read_scores(const std::filesystem::path& path) {
    return formats::read_json_file<Scores>(path, scores_from_json);
}

Status save_scores(const Scores& scores, const std::filesystem::path& path) {
    std::error_code reported_by_the_write;
    const Result<Scores> read = std::filesystem::exists(path, reported_by_the_write) ? read_scores(path) : scores;
    if (!read) {
        return read.error();
    }
    std::array both{scores, *read};
    const std::vector<Field> ours = fields_of(both[0]);
    const std::vector<Field> saved = fields_of(both[1]);
    std::string text = fmt::format("{{\n  \"version\": {}", version);
    for (std::size_t field = 0; field < ours.size(); ++field) {
        text += fmt::format(",\n  \"{}\": {}", ours[field].key, std::max(ours[field].value, saved[field].value));
    }
    return formats::write_json_file(path, text + "\n}");
}

} // namespace marionette::game
