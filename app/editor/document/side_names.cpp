#include "app/editor/document/side_names.hpp"

#include <array>

namespace marionette::editor {
namespace {

using Spelling = std::array<std::string_view, 2>; // In the order of Side.

/// Whole words come first, so that "Left_R_toe" is on the left.
constexpr std::array<Spelling, 6> spellings{
    {{"left", "right"}, {"Left", "Right"}, {"LEFT", "RIGHT"}, {"左", "右"}, {"L", "R"}, {"l", "r"}}};

bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// Whether a word may begin at `at`, by punctuation or by a change of case.
bool is_word_boundary(std::string_view name, std::size_t at) {
    if (at == 0 || at == name.size()) {
        return true;
    }
    const char before = name[at - 1];
    const char letter = name[at];
    if (!is_upper(letter) || !is_upper(before)) {
        return !is_lower(letter) || !(is_lower(before) || is_upper(before));
    }
    return at + 1 < name.size() && is_lower(name[at + 1]);
}

SidedName swapped(std::string_view name, std::size_t at, const Spelling& spelling, std::size_t side) {
    return {static_cast<Side>(side), std::string(name).replace(at, spelling[side].size(), spelling[1 - side])};
}

} // namespace

std::optional<SidedName> read_side(std::string_view name) {
    for (const Spelling& spelling : spellings) {
        for (std::size_t at = 0; at < name.size(); ++at) {
            for (std::size_t side = 0; side < spelling.size(); ++side) {
                const std::string_view word = spelling[side];
                // A whole word may run into the next, as in "lefthand".
                if (name.substr(at).starts_with(word) && is_word_boundary(name, at) &&
                    (word.size() > 1 || is_word_boundary(name, at + 1))) {
                    return swapped(name, at, spelling, side);
                }
            }
        }
    }
    return std::nullopt;
}

std::optional<SidedName> read_initial_as_side(std::string_view name) {
    for (const Spelling& spelling : {Spelling{"l", "r"}, Spelling{"L", "R"}}) {
        for (std::size_t side = 0; side < spelling.size(); ++side) {
            if (name.starts_with(spelling[side])) {
                return swapped(name, 0, spelling, side);
            }
        }
    }
    return std::nullopt;
}

} // namespace marionette::editor
