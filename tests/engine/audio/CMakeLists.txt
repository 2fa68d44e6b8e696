marionette_test(audio SOURCES speaker_posix_test.cpp LIBRARIES marionette::audio)
