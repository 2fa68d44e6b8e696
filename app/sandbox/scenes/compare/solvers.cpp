#include "app/sandbox/scenes/compare/solvers.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>

#include <numeric>

namespace marionette::sandbox::compare {

Choice read_choice(std::string_view names) {
    constexpr std::string_view separators = ", ";
    const auto refusal = [&] {
        Choice all(compared_solvers.size());
        std::iota(all.begin(), all.end(), 0);
        return Failure(fmt::format(R"(its value must name 1 to {} of "{}", each once, not "{}")", most_stands,
                                   names_of(all), names));
    };
    Choice choice;
    for (std::size_t start = names.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = names.find_first_of(separators, start);
        const std::size_t solver = std::ranges::find(compared_solvers, names.substr(start, end - start),
                                                     [](const ComparedSolver& each) { return name_of(each.solver); }) -
                                   compared_solvers.begin();
        if (solver == compared_solvers.size() || std::ranges::count(choice, solver) > 0) {
            throw refusal();
        }
        choice.push_back(solver);
        start = names.find_first_not_of(separators, end);
    }
    if (choice.empty() || choice.size() > most_stands) {
        throw refusal();
    }
    return choice;
}

std::string names_of(const Choice& choice) {
    std::string names;
    for (const std::size_t solver : choice) {
        names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(compared_solvers[solver].solver));
    }
    return names;
}

Choice toggled(Choice choice, std::size_t solver) {
    if (std::erase(choice, solver) == 0 || choice.empty()) {
        choice.push_back(solver);
    }
    if (choice.size() > most_stands) {
        choice.erase(choice.begin());
    }
    return choice;
}

} // namespace marionette::sandbox::compare
