#pragma once

#include "engine/formats/take/take.hpp"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace marionette::formats {

/// `lines` is how many lines of the take have that time. The hands have no aim poses. `take` has the header, and
/// few of the lines.
using MomentHandler = std::function<void(const Take& take, double time, const RigState& rig, std::size_t lines)>;

/// Hands over each moment of a take of JSON lines, in memory that does not grow with its length, and gives the take's
/// warnings. A file's poses are those of `Take::rig_at`. A pipe's lines are each handed over before the next is read,
/// so there a pose that a line leaves out holds still. Throws a Failure.
std::vector<std::string> stream_take(const std::filesystem::path& path, const MomentHandler& handle);

} // namespace marionette::formats
