marionette_module(document
    SOURCES
        autosave.cpp
        document.cpp
        history.cpp
        key_edits.cpp
        poser.cpp
        skeleton_edits.cpp
        trail.cpp
    PUBLIC marionette::formats Threads::Threads
    PRIVATE fmt::fmt)
