cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

find_package(assay 0.1 REQUIRED)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE assay::assay)
