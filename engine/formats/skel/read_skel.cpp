#include "engine/formats/skel/skel_parts.hpp"

#include "engine/formats/io/json_lines.hpp"
#include "engine/formats/io/words.hpp"
#include "ik/model/tree_walk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::formats {
namespace {

const std::vector<std::string_view> keywords(skel_keywords.begin(), skel_keywords.end());

bool is_keyword(std::string_view word) {
    return std::find(keywords.begin(), keywords.end(), lower_case(word)) != keywords.end();
}

/// The centre of the face farthest from the pivot. A tie goes to the face that the box is shifted toward.
std::optional<Vec3> tip_of(const Box& box) {
    constexpr double rounding_share = 1e-9;
    const double rounding = rounding_share * glm::distance(box.min, box.max);
    const Vec3 centre = (box.min + box.max) / 2.0;
    if (glm::length(centre) <= rounding) {
        return std::nullopt;
    }
    Vec3 tip{0};
    double farthest = 0;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 face = centre;
        face[axis] = centre[axis] < 0 ? box.min[axis] : box.max[axis];
        if (const double distance = glm::length(face) + (centre[axis] != 0 ? rounding : 0); distance > farthest) {
            farthest = distance;
            tip = face;
        }
    }
    return tip;
}

std::vector<Joint> tips_of(const Skeleton& skeleton) {
    std::vector<Joint> tips;
    const int count = skeleton.size();
    for (int index = 0; index < count; ++index) {
        // The joints are depth first, so a first child comes right after its parent.
        const bool is_leaf = index + 1 == count || skeleton[index + 1].parent != index;
        if (const std::optional<Vec3> tip = tip_of(skeleton[index].box.value_or(Box{})); is_leaf && tip) {
            tips.push_back({.parent = index, .origin = {.position = *tip}});
        }
    }
    return tips;
}

/// Its functions throw a Failure.
class SkelReader {
public:
    SkelReader(std::string_view text, const std::string& file_name) : words_(text, file_name) {}

    Skeleton read() {
        for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
            read_statement(word);
        }
        if (!open_.empty()) {
            fail(fmt::format("the file ends inside the joint that starts on line {}; a }} is missing",
                             open_.back().line));
        }
        if (joints_.empty()) {
            fail("the file has no joints; a skeleton starts with balljoint NAME {");
        }
        Skeleton skeleton(std::move(joints_));
        ik::add_tips(skeleton, tips_of(skeleton));
        return skeleton;
    }

private:
    struct OpenJoint {
        int index;
        int line;
        Box corners;
    };

    [[noreturn]] void fail(std::string_view cause) const { throw Failure(words_.error(cause).message); }

    void read_statement(std::string_view word) {
        const std::string keyword = lower_case(word);
        if (keyword == "balljoint") {
            open_joint();
        } else if (keyword == "}") {
            close_joint();
        } else if (!is_keyword(keyword)) {
            fail(explain_unknown(word));
        } else if (open_.empty()) {
            fail(fmt::format("{} is outside every joint; put it inside balljoint NAME {{ }}", keyword));
        } else {
            read_property(keyword);
        }
    }

    [[nodiscard]] std::string explain_unknown(std::string_view word) const {
        if (joints_.empty() && word.starts_with('<')) {
            return "this is XML, as DART's .skel files are, which is another format; ours starts with balljoint NAME {";
        }
        if (parse_number(word)) {
            return fmt::format("found the number {} where a keyword should be; is there one too many?", word);
        }
        const auto nearest = nearest_name(word, keywords);
        return fmt::format("unknown word {}; {}", quote(word),
                           nearest ? fmt::format("did you mean {}?", *nearest)
                                   : fmt::format("the keywords are {}", fmt::join(keywords, ", ")));
    }

    void open_joint() {
        if (joints_.size() == max_joints) {
            fail(fmt::format("there are more joints than the limit of {}", max_joints));
        }
        const int line = words_.line();
        std::string name;
        for (std::string_view word = words_.next(); word != "{"; word = words_.next_in_name()) {
            if (word.empty() || word == "}" || (!name.empty() && is_keyword(word))) {
                fail(fmt::format("the balljoint on line {} needs a {{ after its name", line));
            }
            name.append(name.empty() ? "" : " ").append(word);
        }
        const int parent = open_.empty() ? no_joint : open_.back().index;
        open_.push_back({static_cast<int>(joints_.size()), line, Box{}});
        joints_.push_back({.name = std::string(unquoted(name)), .parent = parent, .kind = JointKind::ball});
    }

    void close_joint() {
        if (open_.empty()) {
            fail("this } closes no joint");
        }
        const Box& corners = open_.back().corners;
        joints_[open_.back().index].box = Box{glm::min(corners.min, corners.max), glm::max(corners.min, corners.max)};
        open_.pop_back();
    }

    void read_property(std::string_view keyword) {
        const bool is_limit = keyword.starts_with("rot");
        const Vec3 numbers = read_numbers(keyword, is_limit ? 2 : 3);
        Joint& joint = joints_[open_.back().index];
        if (is_limit) {
            if (numbers[0] > numbers[1]) {
                fail(fmt::format("{} runs from {} down to {}; give the lower limit first", keyword, numbers[0],
                                 numbers[1]));
            }
            joint.limits[keyword[3] - 'x'] = range_between(numbers[0], numbers[1]);
        } else if (keyword == "offset") {
            joint.origin.position = numbers;
        } else if (keyword == "pose") {
            joint.rest = {numbers.x, numbers.y, numbers.z};
        } else {
            (keyword == "boxmin" ? open_.back().corners.min : open_.back().corners.max) = numbers;
        }
    }

    Vec3 read_numbers(std::string_view keyword, int count) {
        Vec3 numbers{0};
        for (int index = 0; index < count; ++index) {
            const Words before = words_;
            std::string_view word = words_.next();
            if (word.empty() || word == "{" || word == "}" || is_keyword(word)) {
                const std::string cause = fmt::format("{} needs {} numbers, and {} after {}", keyword, count,
                                                      word.empty() ? "the file ends" : "they stop", index);
                throw Failure(before.error(cause).message);
            }
            if (word.size() > 1 && word.ends_with(',')) {
                word.remove_suffix(1);
            }
            const Result<double> number = parse_number(word);
            if (!number) {
                fail(fmt::format("{}: {}", keyword, number.error().message));
            }
            numbers[index] = *number;
        }
        return numbers;
    }

    Words words_;
    std::vector<Joint> joints_;
    std::vector<OpenJoint> open_;
};

} // namespace

Result<Skeleton> parse_skel(std::string_view text, const std::string& file_name) try {
    return SkelReader(text, file_name).read();
} catch (const Failure& fault) {
    return Error{fault.what()};
}

int own_joint_count(const Skeleton& skeleton) {
    return static_cast<int>(std::ranges::count(skeleton.joints(), JointKind::ball, &Joint::kind));
}

} // namespace marionette::formats
