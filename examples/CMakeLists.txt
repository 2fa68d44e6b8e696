cmake_minimum_required(VERSION 3.25)
project(MarionetteExamples LANGUAGES C CXX)

if(NOT TARGET marionette::ik)
    find_package(marionette REQUIRED)
endif()

foreach(example IN ITEMS solve_chain vr_arms bind_and_skin)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE marionette::ik)
endforeach()

if(TARGET marionette::formats)
    foreach(example IN ITEMS play_file steer_robot wear_avatar)
        add_executable(${example} ${example}.cpp)
        target_link_libraries(${example} PRIVATE marionette::formats)
    endforeach()
endif()

if(TARGET marionette::c)
    add_executable(reach reach.c)
    target_link_libraries(reach PRIVATE marionette::c)
endif()
