#include "app/sandbox/command_table.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace marionette::sandbox {
namespace {

/// The value if it is a T that `is_valid`. `expected` is formatted only for the error, as a held key or slider gives a
/// command on every frame.
template <typename T, typename... Details>
const T& checked(const CommandValue& value, auto is_valid, fmt::format_string<Details...> expected,
                 Details&&... details) {
    if (const T* given = std::get_if<T>(&value); given != nullptr && is_valid(*given)) {
        return *given;
    }
    const auto describe = []<typename Given>(const Given& given) -> std::string {
        if constexpr (std::is_same_v<Given, std::monostate>) {
            return "left out";
        } else {
            return fmt::format(fmt::runtime(std::is_same_v<Given, std::string> ? "\"{}\"" : "{}"), given);
        }
    };
    throw Failure(fmt::format("its value must be {}, not {}", fmt::format(expected, std::forward<Details>(details)...),
                              std::visit(describe, value)));
}

} // namespace

bool as_flag(const CommandValue& value) {
    if (const double* number = std::get_if<double>(&value); number != nullptr && (*number == 0 || *number == 1)) {
        return *number == 1; // As elsewhere in a take.
    }
    return checked<bool>(
        value, [](bool) { return true; }, "true or false");
}

double as_number(const CommandValue& value, double least, double most) {
    const auto is_valid = [&](double number) { return number >= least && number <= most; };
    return checked<double>(value, is_valid, "a number from {:g} to {:g}", least, most);
}

int as_integer(const CommandValue& value, int least, int most) {
    const auto is_valid = [&](double number) { return number >= least && number <= most && std::fmod(number, 1) == 0; };
    return static_cast<int>(checked<double>(value, is_valid, "a whole number from {} to {}", least, most));
}

const std::vector<double>& as_numbers(const CommandValue& value, std::size_t count) {
    const auto is_valid = [&](const std::vector<double>& numbers) { return numbers.size() == count; };
    return checked<std::vector<double>>(value, is_valid, "a list of {} numbers", count);
}

const std::string& as_text(const CommandValue& value) {
    return checked<std::string>(
        value, [](const std::string&) { return true; }, "text in quotes");
}

void CommandTable::put(Entry entry) {
    const auto known = std::ranges::find(entries_, entry.name, &Entry::name);
    (known != entries_.end() ? *known : entries_.emplace_back()) = std::move(entry);
}

void CommandTable::add(std::string_view name, Setter set, Getter get) {
    put({name, std::move(set), std::move(get)});
}

void CommandTable::add_action(std::string_view name, std::function<void()> act) {
    add(name, [act = std::move(act)](const CommandValue& value) {
        checked<std::monostate>(
            value, [](std::monostate) { return true; }, "left out");
        act();
    });
}

void CommandTable::add_flag(std::string_view name, bool& flag, std::optional<Key> key, std::function<void()> then) {
    const auto set = [&flag, then = std::move(then)](const CommandValue& value) {
        flag = as_flag(value);
        if (then) {
            then();
        }
    };
    add(name, set, [&flag] { return flag; });
    if (key) {
        bind(*key, name, [&flag] { return !flag; });
    }
}

void CommandTable::add_choice(std::string_view name, Options options, std::function<void(int)> set,
                              std::function<int()> get) {
    const auto set_by_name = [options, set = std::move(set)](const CommandValue& value) {
        const auto index_of = [&](const std::string& text) {
            return std::ranges::find(options, text) - options.begin();
        };
        const auto is_option = [&](const std::string& text) { return index_of(text) < std::ssize(options); };
        if (options.empty()) {
            throw Failure("it has nothing to choose from here");
        }
        set(static_cast<int>(
            index_of(checked<std::string>(value, is_option, R"(one of "{}")", fmt::join(options, R"(", ")")))));
    };
    const auto get_name = [options, get] {
        return get() >= 0 && get() < std::ssize(options) ? CommandValue(std::string(options[get()])) : CommandValue();
    };
    put({name, set_by_name, get_name, options, std::move(get)});
}

void CommandTable::remove(std::string_view name) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.name == name; });
    std::erase_if(bindings_, [&](const Binding& binding) { return binding.name == name; });
}

void CommandTable::bind(Key key, std::string_view name, CommandValue value) {
    bind(key, name, [value = std::move(value)] { return value; });
}

void CommandTable::bind(Key key, std::string_view name, Getter value) {
    std::erase_if(bindings_, [key](const Binding& binding) { return binding.key == key; });
    if (value) {
        bindings_.push_back({key, name, std::move(value)});
    }
}

void CommandTable::bind_digits(std::string_view name) {
    auto key = static_cast<int>(Key::digit_1);
    for (const std::string_view option : find(name)->options) {
        bind(static_cast<Key>(key++), name, std::string(option));
    }
}

void CommandTable::apply(const Command& command) const {
    const Entry* entry = find(command.name);
    if (entry == nullptr) {
        std::vector<std::string_view> names;
        for (const CommandTable* table = this; table != nullptr; table = table->parent) {
            std::ranges::transform(table->entries_, std::back_inserter(names), &Entry::name);
        }
        throw Failure(
            fmt::format(R"(this scene has no command "{}"; it has {})", command.name, fmt::join(names, ", ")));
    }
    try {
        entry->set(command.value); // This may replace the scene, and this table with it.
    } catch (const Failure& failure) {
        throw Failure(fmt::format(R"(the command "{}": {})", command.name, failure.what()));
    }
}

const CommandTable::Entry* CommandTable::find(std::string_view name) const {
    if (const auto found = std::ranges::find(entries_, name, &Entry::name); found != entries_.end()) {
        return &*found;
    }
    return parent != nullptr ? parent->find(name) : nullptr;
}

CommandValue CommandTable::value_of(std::string_view name) const {
    const Entry* entry = find(name);
    return entry != nullptr && entry->get ? entry->get() : CommandValue();
}

Command CommandTable::toggle(std::string_view name) const {
    return {std::string(name), !std::get<bool>(value_of(name))};
}

std::optional<Command> CommandTable::command_for(Key key) const {
    if (const auto found = std::ranges::find(bindings_, key, &Binding::key); found != bindings_.end()) {
        return Command{std::string(found->name), found->value()};
    }
    return parent != nullptr ? parent->command_for(key) : std::nullopt;
}

} // namespace marionette::sandbox
