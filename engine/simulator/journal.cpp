#include "engine/simulator/journal.hpp"

#include <fmt/format.h>

namespace marionette::simulator {

Journal::Journal(const std::filesystem::path& path, const Timeline& clock) : file_(path), clock_(clock) {
    file_.publish();
}

void Journal::add(std::string_view type, std::string_view members) {
    file_.write(fmt::format(R"({{"t": {}, "type": "{}", {}}})", clock_.seconds_at(clock_.now()), type, members) + "\n");
}

} // namespace marionette::simulator
