#pragma once

#include "app/sandbox/canvas.hpp"
#include "app/sandbox/charts.hpp"
#include "app/sandbox/scenes/compare/stand.hpp"

namespace marionette::sandbox::compare {

/// One solve.
struct Reading {
    double error = 0; ///< Metres.
    double iterations = 0;
    double seconds = 0;
};
using Readings = std::array<Reading, most_stands>;

inline constexpr std::size_t history_length = 90;

/// The last readings, as the plots show them.
class History {
public:
    History();

    void add(const Readings& readings);
    void clear();

    /// Draws each solver's error, iterations and time, over what `lay_out_plots` gave.
    void draw(Charts& charts, std::span<const Stand> stands, bool paused) const;

private:
    using Decades = std::array<std::array<float, most_stands>, Charts::most_plots>;

    void draw_plot(ImDrawList& pen, std::size_t plot, const Rect& area, std::span<const Stand> stands,
                   bool paused) const;

    std::vector<Decades> decades_; ///< Logarithms, by plot and stand. Oldest first.
    Readings last_{};
    std::size_t changes_ = 0;
};

// The charts' window has the buttons, and below them either the plots or the sentences.

/// Gives the index in `compared_solvers` of one that was pressed.
[[nodiscard]] std::optional<std::size_t> lay_out_solver_buttons(const Choice& choice);
/// The plots' titles and scales.
void lay_out_plots(std::span<const Stand> stands);
/// What each stand's last step did.
void lay_out_sentences(std::span<const Stand> stands);
/// Where those are on the canvas.
inline constexpr Rect sentences_area{{6, charts_top + 42}, {panel_canvas.x - 12, 112}};

/// Draws the solvers' names at the foot of the canvas, for the scene to show.
void draw_solver_labels(std::span<const Stand> stands);

} // namespace marionette::sandbox::compare
