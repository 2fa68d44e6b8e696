marionette_test(audio SOURCES speaker_test.cpp LIBRARIES marionette::audio)
