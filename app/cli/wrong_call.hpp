#pragma once

#include <stdexcept>

namespace marionette::cli {

/// A usage error, such as a malformed argument. It ends the command with exit code 2.
class WrongCall : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace marionette::cli
