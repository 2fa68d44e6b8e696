#include "bindings/python/native/arrays.hpp"

namespace marionette::python {
namespace {

void add_all(py::module_& module) {
    module.attr("__version__") = MARIONETTE_VERSION;
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const Failure& failure) {
            // A file's name or content may not be UTF-8.
            const std::string_view cause = failure.what();
            const auto text = py::reinterpret_steal<py::object>(
                PyUnicode_DecodeUTF8(cause.data(), std::ssize(cause), "backslashreplace"));
            PyErr_SetObject(PyExc_ValueError, text.ptr());
        }
    });
    add_model(module);
    add_chain(module);
    add_body(module);
    add_controller(module);
}

} // namespace
} // namespace marionette::python

PYBIND11_MODULE(_native, module) {
    marionette::python::add_all(module);
}
