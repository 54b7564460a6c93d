target_compile_options(opscope_engine PRIVATE -fsanitize=fuzzer-no-link)

add_header_library(boost json.hpp)
file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
add_executable(fuzzer ${fuzz_sources} tests/engine/oracle/json.cpp tests/engine/oracle/recording.cpp)
target_include_directories(fuzzer PRIVATE tests/engine)
target_compile_definitions(fuzzer PRIVATE BOOST_ALL_NO_LIB OPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Only the engine is on trial.
target_compile_options(fuzzer PRIVATE -fno-sanitize=all)
target_link_libraries(fuzzer PRIVATE opscope::engine boost_headers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
