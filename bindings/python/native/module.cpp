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
    // Under pickle's oldest protocols, pybind11's classes would abort the interpreter.
    const py::cpp_function reduce(
        [](const py::object& self, int) {
            if (!py::hasattr(self, "__setstate__")) {
                throw py::type_error("this cannot be pickled or copied; make it again from its file");
            }
            return py::module_::import("builtins").attr("object").attr("__reduce_ex__")(self, 2);
        },
        py::is_method(py::none()));
    for (const char* name : {"Answer", "Avatar", "Body", "Chain", "Controller", "Mesh", "Model", "Profile", "Take"}) {
        module.attr(name).attr("__reduce_ex__") = reduce;
    }
}

} // namespace
} // namespace marionette::python

PYBIND11_MODULE(_native, module) {
    marionette::python::add_all(module);
}
