#pragma once

#include <stdexcept>

namespace marionette::cli {

/// Ends the command with exit code 2: an argument is malformed, whatever the files hold.
class WrongCall : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace marionette::cli
