cmake_minimum_required(VERSION 3.25)
project(opscope VERSION 0.1.0 LANGUAGES CXX)

option(OPSCOPE_TESTS "Build the Boost.Test suite" ${PROJECT_IS_TOP_LEVEL})
option(OPSCOPE_FUZZ "Build the fuzzer, which needs Clang" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# No fused multiply-add behind the source's back: every build gives the same bits.
add_compile_options(-Wall -Wextra -ffp-contract=off)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  # A module is never shut down, its allocator has no use for a block's size, and nothing tells local
  # constants apart by their addresses.
  add_compile_options(-fno-c++-static-destructors -fno-sized-deallocation -fmerge-all-constants)
  # The stack and the constants above it end below 1 MiB, where an address takes a byte less.
  add_link_options(-msimd128 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=768KB)
  # The host's exp, log and pow spare the download 14 KB of tables.
  add_link_options(-sJS_MATH)
endif()

# Makes a target of a header-only library. It exposes that library's folder alone, because its
# neighbours are the host's headers, which a WebAssembly build must not see.
function(add_header_library name header)
  find_path(${name}_INCLUDE_DIR ${name}/${header} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(folder ${PROJECT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${${name}_INCLUDE_DIR}/${name} ${folder}/${name} SYMBOLIC)
  add_library(${name}_headers INTERFACE)
  target_include_directories(${name}_headers SYSTEM INTERFACE ${folder})
endfunction()

# Reading the standard library is two thirds of the time that a file takes to compile.
function(precompile_standard_library target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <cmath> <memory> <numeric> <optional> <span> <string> <variant> <vector>)
endfunction()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS engine/*.hpp)
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.cpp)
file(GLOB_RECURSE port_sources CONFIGURE_DEPENDS
  engine/print/*.cpp engine/port/*.cpp engine/dialects/print*.cpp engine/dialects/port*.cpp)
list(REMOVE_ITEM engine_sources ${port_sources} "")

add_header_library(xsimd xsimd.hpp)

add_library(opscope_engine STATIC ${engine_sources})
target_sources(opscope_engine PUBLIC FILE_SET HEADERS BASE_DIRS engine FILES ${headers})
target_compile_features(opscope_engine PUBLIC cxx_std_20)
target_link_libraries(opscope_engine PUBLIC $<BUILD_INTERFACE:xsimd_headers>)

add_library(opscope_port STATIC ${port_sources} ${headers})
target_link_libraries(opscope_port PUBLIC opscope_engine)

foreach(name engine port)
  add_library(opscope::${name} ALIAS opscope_${name})
  precompile_standard_library(opscope_${name})
  set_target_properties(opscope_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
endforeach()

if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
else()
  include(cmake/install.cmake)
endif()

if(OPSCOPE_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
endif()

if(OPSCOPE_FUZZ)
  include(cmake/fuzz.cmake)
endif()
