#include "app/game/styles.hpp"

namespace marionette::game {
namespace {

using enum Difficulty;
using enum Move::Kind;

constexpr std::array one_cut{Move{}};
constexpr std::array one_thrust{Move{thrust}};
constexpr std::array slow_return{Move{}, Move{cut, 4, 0.85}};
constexpr std::array quick_return{Move{}, Move{cut, 4, 0.6}};
constexpr std::array round_the_guard{Move{}, Move{cut, 2, 0.6}};
constexpr std::array three_cuts{Move{}, Move{cut, 3, 0.6}, Move{cut, 3, 0.6}};
constexpr std::array cut_and_thrust{Move{}, Move{thrust, 0, 0.8}};
constexpr std::array thrust_and_cut{Move{thrust}, Move{cut, 2, 0.7}};
constexpr std::array same_line_twice{Move{}, Move{cut, 0, 0.7}};
constexpr std::array wide_feint{Move{cut, 0, 0.9, 4}};
constexpr std::array narrow_feint{Move{cut, 0, 0.9, 2}};
constexpr std::array cut_and_feint{Move{}, Move{cut, 2, 0.6, 3}};
constexpr std::array feint_and_thrust{Move{cut, 0, 0.9, 3}, Move{thrust, 0, 0.7}};

constexpr std::array<Combination, 9> sabre{{{easy, 6, one_cut},
                                            {easy, 1, one_thrust},
                                            {easy, 2, slow_return},
                                            {normal, 3, quick_return},
                                            {normal, 2, round_the_guard},
                                            {normal, 3, wide_feint},
                                            {normal, 2, three_cuts},
                                            {normal, 2, narrow_feint},
                                            {hard, 3, cut_and_feint}}};

constexpr std::array<Combination, 9> buckler{{{easy, 4, one_cut},
                                              {easy, 3, one_thrust},
                                              {easy, 2, cut_and_thrust},
                                              {normal, 3, thrust_and_cut},
                                              {normal, 3, narrow_feint},
                                              {normal, 3, round_the_guard},
                                              {normal, 4, feint_and_thrust},
                                              {hard, 3, cut_and_feint},
                                              {hard, 2, three_cuts}}};

constexpr std::array<Combination, 7> longsword{{{easy, 6, one_cut},
                                                {easy, 2, same_line_twice},
                                                {easy, 1, one_thrust},
                                                {normal, 3, slow_return},
                                                {normal, 2, wide_feint},
                                                {hard, 3, three_cuts},
                                                {hard, 2, narrow_feint}}};

constexpr std::array<Style, 3> styles{
    {{"The Sabreur", "It circles, and cuts in quick combinations", {}, 1, 1.35, 1, sabre},
     {"The Warden", "It thrusts, and its buckler guards its other side", {.buckler = true}, 0.95, 1.28, 0.5, buckler},
     {"The Knight",
      "Block near your hilt: it beats a blade's tip aside",
      {.length = 1.15, .damage = 34, .two_handed = true},
      1.12,
      1.42,
      0.7,
      longsword}}};

} // namespace

const Style& style_of(Rung rung) {
    return styles[static_cast<std::size_t>(rung)];
}

} // namespace marionette::game
