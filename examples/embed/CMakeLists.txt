cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES C CXX)

find_package(wavesel 0.1 REQUIRED)
find_package(Threads REQUIRED)

add_executable(shader-compiler ShaderCompiler.cpp)
target_compile_features(shader-compiler PRIVATE cxx_std_17)
target_link_libraries(shader-compiler PRIVATE wavesel::library Threads::Threads)

add_executable(assembly assembly.c)
target_link_libraries(assembly PRIVATE wavesel::library)
